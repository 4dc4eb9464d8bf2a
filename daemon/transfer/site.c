#include "daemon/transfer/site.h"

#include <errno.h>
#include <unistd.h>

#include "daemon/base/progress.h"
#include "daemon/model/member.h"
#include "daemon/query/archive.h"
#include "daemon/query/bot_names.h"
#include "daemon/query/game_json.h"
#include "daemon/query/replay.h"
#include "daemon/query/standings.h"
#include "daemon/query/tournament.h"
#include "daemon/transfer/record_file.h"
#include "daemon/transfer/result_list.h"
#include "daemon/view/board.h"
#include "daemon/view/chart.h"
#include "daemon/view/picture.h"
#include "daemon/view/template.h"
#include "db/game.h"

typedef struct {
    const GameView *game_view;
    const Locale *locale;
    Canvas *canvas; /* one for all pictures, so that it gathers their symbols */
    GOutputStream *out;
} Steps;

/* `role` names one of picture_for_page's lists. `move` may be NULL. */
static json_t *draw(const Steps *steps, const View *view, const Move *move, const char *role)
{
    steps->game_view->kind->draw(view, &(Scene){.pending = move, .step = BOARD_ALL_STEPS},
                                 steps->canvas);
    json_auto_t *pictures = picture_for_page(steps->canvas, NULL, steps->locale);
    g_array_set_size(steps->canvas->panels, 0);
    return json_incref(json_object_get(pictures, role));
}

/* The mover's shows which tiles the move took from it. */
static json_t *hands(const Steps *steps, const Moment *moment)
{
    const GameView *game_view = steps->game_view;
    json_t *all = json_array();
    for (int seat = 1; game_view->kind->traits & GAME_HAS_HANDS && seat <= game_view->status.seats;
         seat++) {
        const Move *move = moment->shown.seat == seat ? moment_move(moment) : NULL;
        json_array_append_new(all, json_pack("{s:s, s:o}", "name", game_view_name(game_view, seat),
                                             "pictures",
                                             draw(steps, moment->views[seat], move, "hands")));
    }
    return all;
}

static json_t *moment_for_page(const Steps *steps, const Moment *moment)
{
    const Move *move = moment_move(moment);
    const View *view = moment->views[0];
    json_t *shown = moment_position(steps->game_view, moment);
    json_object_set(shown, "players", moment->scores);
    json_object_update_new(
        shown, json_pack("{s:o, s:o, s:o?}", "tables", draw(steps, view, move, "tables"), "hands",
                         hands(steps, moment), "told",
                         move ? steps->game_view->kind->describe_move(view, move) : NULL));
    return shown;
}

static bool write_moment(const Steps *steps, json_t *shown, GError **error)
{
    query_name_bots(steps->game_view->tx, steps->locale->language, shown);
    g_autoptr(GString) html = template_render("parts/site-moment.html", shown, steps->locale);
    gsize size = field_flag(shown, "last") ? html->len : html->len + 1; /* with its NUL */
    return g_output_stream_write_all(steps->out, html->str, size, NULL, NULL, error);
}

/* Returns the last. */
static json_t *write_moments(const Steps *steps, GError **error)
{
    for (int number = 0;; number++) {
        g_autoptr(Moment) moment = game_view_moment(steps->game_view, number, NULL, error);
        json_auto_t *shown = moment ? moment_for_page(steps, moment) : NULL;
        if (!shown || !write_moment(steps, shown, error))
            return NULL;
        if (number == moment->count)
            return json_incref(shown);
    }
}

/* For a finished game:
 *   last     what parts/site-moment.html takes, for the last event
 *   packed   that template's HTML for the start and each event, parted by NULs, as gzip in base64
 *   symbols  the hidden <svg> that all of those refer to
 * A position is so like the one before it that compressing leaves little but the difference. */
static json_t *site_steps(const GameView *game_view, const Locale *locale, GError **error)
{
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9);
    g_autoptr(GOutputStream) out = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    g_autoptr(Canvas) canvas = canvas_new();
    json_auto_t *last = write_moments(&(Steps){game_view, locale, canvas, out}, error);
    if (!last || !g_output_stream_close(out, NULL, error))
        return NULL;
    GMemoryOutputStream *written = G_MEMORY_OUTPUT_STREAM(memory);
    g_autofree char *packed = g_base64_encode(g_memory_output_stream_get_data(written),
                                              g_memory_output_stream_get_data_size(written));
    json_auto_t *pictures = picture_for_page(canvas, NULL, locale);
    return json_pack("{s:O, s:s, s:O}", "last", last, "packed", packed, "symbols",
                     json_object_get(pictures, "symbols"));
}

enum { RESULTS_A_PAGE = 500 };

/* An asker who may browse a private club too, and has no seat, chat or notes: no member has this
 * id. */
enum { ONLOOKER = -1 };

typedef struct {
    ReadTx *tx;
    const char *folder;
    Locale locale;
    GString *csv; /* the results that have no record */
    gint64 results, games, all_games;
    GError **error;
} Site;

/* Takes over `content`. */
static bool write_file(Site *site, const char *name, GBytes *content)
{
    g_autoptr(GBytes) bytes = content;
    g_autofree char *path = g_build_filename(site->folder, name, NULL);
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    unlink(path); /* some GLibs leave the tail of a longer file */
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    site->error);
}

/* Takes over `data`. */
static bool write_page(Site *site, const char *name, const char *template, json_t *data)
{
    json_auto_t *context = json_pack(
        "{s:{s:s}, s:s, s:I}", "club", "name", site->tx->club->settings->club.name, "language",
        language_code(site->locale.language), "today", (json_int_t)site->tx->now);
    json_object_update_new(context, data);
    query_name_bots(site->tx, site->locale.language, context);
    return write_file(site, name,
                      g_string_free_to_bytes(template_render(template, context, &site->locale)));
}

static bool write_game(Site *site, Id id)
{
    g_autoptr(GameView) game_view = game_view_load(site->tx, id, site->error);
    json_auto_t *record = game_view ? game_view_record(game_view, site->error) : NULL;
    json_auto_t *steps = record ? site_steps(game_view, &site->locale, site->error) : NULL;
    if (!steps)
        return false;
    g_autofree char *record_name = g_strdup_printf("records/game-%" G_GINT64_FORMAT ".json", id);
    g_autofree char *page_name = g_strdup_printf("game-%" G_GINT64_FORMAT ".html", id);
    progress_show("Exporting games", ++site->games, site->all_games);
    return write_file(site, record_name, record_file_write(record)) &&
           write_page(
               site, page_name, "site/game.html",
               json_pack("{s:o, s:o, s:O, s:o}", "game", game_view_for_page(game_view), "history",
                         game_view_history(game_view, G_MAXUINT), "steps", steps, "chart",
                         score_chart(query_name_bots_among(game_view->tx, site->locale.language,
                                                           game_view_score_lines(game_view)),
                                     &site->locale)));
}

static bool write_results(Site *site, const json_t *results)
{
    EACH_ITEM(result, results) {
        site->results++;
        if (!field_int(result, "game"))
            result_list_append(site->csv, result, site->locale.zone);
        else if (!write_game(site, field_int(result, "game")))
            return false;
    }
    return true;
}

/* The pages STEM-1.html and on. Each result is in one year, so a year's list writes its games. */
static bool write_list(Site *site, const char *stem, const char *filter, const char *value)
{
    json_auto_t *wanted = json_pack("{s:s}", filter, value);
    for (int number = 1;; number++) {
        json_auto_t *page = query_archive(site->tx, wanted, RESULTS_A_PAGE, site->error);
        json_t *results = json_object_get(page, "results");
        g_autofree char *name = g_strdup_printf("%s-%d.html", stem, number);
        g_autofree char *next = g_strdup_printf("%s-%d.html", stem, number + 1);
        if (!page || (g_str_equal(filter, "year") && !write_results(site, results)) ||
            !write_page(site, name, "site/list.html",
                        json_pack("{s:s, s:O, s:s?}", "heading", value, "results", results, "next",
                                  field_text(page, "before") ? next : NULL)))
            return false;
        if (!field_text(page, "before"))
            return true;
        json_object_set(wanted, "before", json_object_get(page, "before"));
    }
}

static bool write_lists(Site *site, const json_t *choices)
{
    EACH_ITEM(year, json_object_get(choices, "years"))
        if (!write_list(site, json_string_value(year), "year", json_string_value(year)))
            return false;
    progress_show("Exporting games", 1, 1);
    EACH_ITEM(player, json_object_get(choices, "players")) {
        g_autofree char *stem =
            g_strdup_printf("player-%" G_GINT64_FORMAT, field_int(player, "id"));
        if (!write_list(site, stem, "player", field_text(player, "name")))
            return false;
    }
    return true;
}

/* Writes a page for each tournament that has started, and adds it to `listed`. */
static bool write_tournaments(Site *site, json_t *listed)
{
    json_auto_t *all = query_tournaments(site->tx, NULL, 0, G_MAXINT);
    EACH_ITEM(each, all) {
        if (!field_int(each, "groups"))
            continue;
        Id id = field_int(each, "id");
        g_autofree char *name = g_strdup_printf("tournament-%" G_GINT64_FORMAT ".html", id);
        json_t *shown = query_standings(site->tx, id, SUMS_ALL, site->error);
        if (!shown || !write_page(site, name, "site/tournament.html",
                                  json_pack("{s:o, s:b}", "tournament", shown, "exported", true)))
            return false;
        json_array_append(listed, each);
    }
    return write_file(site, "events.css", template_file("static/events.css"));
}

static bool prepare_folder(const char *folder, GError **error)
{
    g_autofree char *records = g_build_filename(folder, "records", NULL);
    g_autoptr(GDir) existing = g_dir_open(folder, 0, NULL);
    bool foreign =
        existing && g_dir_read_name(existing) && !g_file_test(records, G_FILE_TEST_IS_DIR);
    if (!foreign && g_mkdir_with_parents(records, 0700) == 0)
        return true;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot export to %s: %s", folder,
                foreign ? "it holds other files; give a new folder" : g_strerror(errno));
    return false;
}

gint64 site_write(Club *club, const char *folder, GError **error)
{
    if (!prepare_folder(folder, error))
        return -1;
    g_auto(ReadTx) tx = read_begin(club, ONLOOKER);
    g_autoptr(GString) csv = result_list_new();
    gsize header = csv->len;
    Site site = {
        &tx,           folder, member_locale(club, NULL), csv, .all_games = db_games_count(tx.db),
        .error = error};
    json_auto_t *choices = query_archive_choices(&tx);
    json_auto_t *tournaments = json_array();
    bool written =
        write_lists(&site, choices) && write_tournaments(&site, tournaments) &&
        write_file(&site, "turnpost.css", template_file("static/turnpost.css")) &&
        write_file(&site, "steps.css", template_file("site/steps.css")) &&
        write_file(&site, "steps.js", template_file("site/steps.js")) &&
        (csv->len == header || write_file(&site, "results.csv", g_bytes_new(csv->str, csv->len))) &&
        write_page(&site, "index.html", "site/index.html",
                   json_pack("{s:O, s:O, s:o, s:b}", "tournaments", tournaments, "choices", choices,
                             "records", query_club_records(&tx), "has_sheet", csv->len > header));
    return read_end(&tx, error) && written ? site.results : -1;
}
