/* The rules of each game, and the set to print. */
#include "daemon/learn/figures.h"
#include "daemon/model/score_sheet.h"
#include "daemon/view/picture.h"
#include "daemon/web/dispatch.h"

static json_t *about_game(const GameKind *kind)
{
    g_autofree char *summary = material_path(kind, "summary.html");
    return json_pack("{s:s, s:o, s:s, s:b}", "kind", kind->name, "title", game_kind_title(kind),
                     "summary", summary, "has_keeper", score_sheet_suits(kind));
}

/* The game with the figure "cover" alone. */
static json_t *index_entry(const GameKind *kind, const Locale *locale, GError **error)
{
    json_auto_t *specs = material_data(kind, "figures.json");
    json_auto_t *cover = json_pack("{s:O*}", "cover", json_object_get(specs, "cover"));
    json_t *entry = figures_draw(kind, cover, locale, error);
    json_object_update_new(entry, about_game(kind));
    return entry;
}

static json_t *index_page(Request *request, GError **error)
{
    json_auto_t *games = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (json_array_append_new(games, index_entry(*kind, &request->locale, error)) != 0)
            return NULL;
    return json_pack("{s:O}", "games", games);
}

static bool show_rules(Request *request, GError **error)
{
    const GameKind *kind = material_kind(request->values[0], error);
    if (!kind)
        return false;
    g_autofree char *template = material_path(kind, "rules.html");
    json_auto_t *specs = material_data(kind, "figures.json");
    json_t *page = figures_draw(kind, specs, &request->locale, error);
    json_object_update_new(page, about_game(kind));
    return respond_page(request, 200, template, page);
}

static json_t *options_in_query(Request *request, const GameKind *kind)
{
    json_t *options = json_object();
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++) {
        const char *value = request_query(request, spec->name);
        if (value && *value)
            json_object_set_new(options, spec->name, json_string(value));
    }
    return options;
}

static bool show_set(Request *request, GError **error)
{
    const GameKind *kind = game_kind_find(request->values[0], NULL);
    if (!kind || !kind->draw_set)
        return refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    json_auto_t *options = options_in_query(request, kind);
    g_auto(Setup) setup = {0};
    g_autoptr(Play) trial =
        material_setup(&setup, kind, options, error) ? play_new(&setup, error) : NULL;
    if (!trial)
        return false;
    g_autoptr(Canvas) canvas = canvas_new();
    kind->draw_set(&setup, canvas);
    if (!respond_bytes(request, "application/pdf", picture_pdf(canvas, &request->locale)))
        return false;
    g_autofree char *name = g_strdup_printf("inline; filename=\"%s-set.pdf\"", kind->name);
    respond_header(request, "Content-Disposition", name);
    return true;
}

static const Page INDEX = {"pages/rules.html", index_page};

const Route routes_rules[] = {
    {GET, "/rules", NULL, FOR_ANYONE, .page = &INDEX},
    {GET, "/rules/*", NULL, FOR_ANYONE, .handler = show_rules},
    {GET, "/rules/*/set.pdf", NULL, FOR_ANYONE, .handler = show_set},
    {0},
};
