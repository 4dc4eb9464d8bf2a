#include "daemon/web/plan_form.h"

#include "daemon/query/other_game.h"
#include "daemon/query/plan.h"

/* The form repeats what it showed in fields named "was.…", to tell what was changed since. */
static const char *posted(Request *request, const char *prefix, const char *name)
{
    g_autofree char *field = g_strconcat(prefix, name, NULL);
    return request_field(request, field);
}

static const char *asked(Request *request, const char *name)
{
    const char *value = request_field(request, name);
    return *value ? value : request_query(request, name);
}

static const Preset *find_preset(const GameKind *kind, const char *name)
{
    for (const Preset *preset = kind->presets; preset && preset->name; preset++)
        if (g_strcmp0(preset->name, name) == 0)
            return preset;
    return NULL;
}

static const GameKind *chosen_kind(Request *request, ContestKind contest)
{
    const char *name = asked(request, "game");
    const GameKind *named = name ? query_game_kind(request_read(request), name, NULL) : NULL;
    if (named &&
        (game_has_referee(named) || contest == CONTEST_LADDER || contest == CONTEST_TOURNAMENT))
        return named;
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!name && find_preset(*kind, asked(request, "preset")))
            return *kind;
    return GAME_KINDS[0];
}

static void take_option(Request *request, const OptionSpec *spec, bool only_if_changed,
                        json_t *options)
{
    g_autofree char *value = input_line(posted(request, "option.", spec->name));
    if (!only_if_changed || !g_str_equal(value, posted(request, "was.option.", spec->name)))
        json_object_set_new(options, spec->name, json_string(value));
    const char *taken = field_text(options, spec->name);
    if (taken && (!*taken || g_strcmp0(taken, spec->fallback) == 0))
        json_object_del(options, spec->name);
}

/* A newly picked preset replaces the options, but for those that were changed along with it. */
static json_t *chosen_options(Request *request, const GameKind *kind)
{
    const char *was_game = request_field(request, "was.game");
    if (*was_game && !g_str_equal(was_game, kind->name))
        return json_object();
    const Preset *preset = find_preset(kind, asked(request, "preset"));
    bool picked = preset && !g_str_equal(preset->name, request_field(request, "was.preset"));
    json_t *options = picked ? options_parse(preset->options, NULL) : json_object();
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++)
        if (!spec->not_by_post)
            take_option(request, spec, picked, options);
    return options;
}

static const char *chosen_clock(Request *request)
{
    const char *clock = request_field(request, "clock");
    return *clock ? clock : NULL;
}

static json_t *form_for(Request *request, const GameKind *kind, ContestKind contest)
{
    json_auto_t *options = chosen_options(request, kind);
    GamePlan plan = {kind->name, options, .clock = chosen_clock(request), .contest = contest};
    json_t *form = query_plan_choices(request_read(request), &plan);
    if (g_str_equal(request_field(request, PLAN_REFRESH), "more"))
        json_object_set_new(form, "more", json_true());
    return form;
}

json_t *plan_form_show(Request *request, ContestKind contest)
{
    return form_for(request, chosen_kind(request, contest), contest);
}

json_t *plan_form_show_at_table(Request *request, const GameKind *kind)
{
    json_t *form = form_for(request, kind, CONTEST_NONE);
    json_object_set_new(form, "at_table", json_true());
    return form;
}

void plan_form_read_options(Request *request, const GameKind *kind)
{
    json_auto_t *chosen = chosen_options(request, kind);
    params_set(&request->params, "options", options_that_apply(kind, chosen));
}

bool plan_form_read(Request *request, GError **error)
{
    /* The action decides whether it takes a game without a referee. */
    plan_form_read_options(request, chosen_kind(request, CONTEST_LADDER));
    return true;
}
