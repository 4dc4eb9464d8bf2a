#include "daemon/transfer/site.h"

#include <errno.h>
#include <unistd.h>

#include "daemon/base/progress.h"
#include "daemon/model/member.h"
#include "daemon/query/archive.h"
#include "daemon/query/record.h"
#include "daemon/query/replay.h"
#include "daemon/query/story.h"
#include "daemon/transfer/record_file.h"
#include "daemon/transfer/result_list.h"
#include "daemon/transfer/site_steps.h"
#include "daemon/view/score_chart.h"
#include "daemon/view/template.h"
#include "db/game_list.h"

enum { RESULTS_A_PAGE = 500 };

typedef struct {
    ReadTx *tx;
    const char *folder;
    Locale locale;
    GString *sheet; /* the results that have no record */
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
           write_page(site, page_name, "site/game.html",
                      json_pack("{s:o, s:o, s:O, s:o}", "game", game_view_for_page(game_view),
                                "history", game_view_history(game_view, G_MAXUINT), "steps", steps,
                                "chart",
                                score_chart(game_view_score_lines(game_view), &site->locale)));
}

static bool write_results(Site *site, const json_t *results)
{
    EACH_ITEM(result, results) {
        site->results++;
        if (!field_int(result, "game"))
            result_list_append(site->sheet, result, site->locale.zone);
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
    g_auto(ReadTx) tx = read_begin(club, 0);
    g_autoptr(GString) sheet = result_list_new();
    gsize header = sheet->len;
    Site site = {
        &tx,           folder, member_locale(club, NULL), sheet, .all_games = db_games_count(tx.db),
        .error = error};
    json_auto_t *choices = query_archive_choices(&tx);
    bool written = write_lists(&site, choices) &&
                   write_file(&site, "turnpost.css", template_file("static/turnpost.css")) &&
                   write_file(&site, "steps.css", template_file("site/steps.css")) &&
                   write_file(&site, "steps.js", template_file("site/steps.js")) &&
                   (sheet->len == header ||
                    write_file(&site, "results.csv", g_bytes_new(sheet->str, sheet->len))) &&
                   write_page(&site, "index.html", "site/index.html",
                              json_pack("{s:O, s:o, s:b}", "choices", choices, "records",
                                        query_club_records(&tx), "has_sheet", sheet->len > header));
    return read_end(&tx, error) && written ? site.results : -1;
}
