/* Searching the archive, the club's records, and the organiser's page for backups and for results
 * in and out. A backup is never offered for download: it holds the hands of running games. */
#include "daemon/query/archive.h"
#include "daemon/query/import.h"
#include "daemon/store/backup.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/result_list.h"
#include "daemon/web/dispatch.h"

enum { RESULTS_A_READ = 500 };

/* The address of the same search with one filter changed, or with NULL left out. */
static json_t *search_with(const json_t *wanted, const char *filter, const char *value)
{
    g_autoptr(GString) url = g_string_new("/archive");
    for (const char *const *name = ARCHIVE_FILTERS; *name; name++) {
        const char *text = g_str_equal(*name, filter) ? value : field_text(wanted, *name);
        if (!text)
            continue;
        g_string_append_printf(url, "%c%s=", strchr(url->str, '?') ? '&' : '?', *name);
        g_string_append_uri_escaped(url, text, NULL, false);
    }
    return json_string(url->str);
}

/* For each filter in use, the address of the search without it. A win or a loss needs its player.
 */
static json_t *searches_without(const json_t *wanted)
{
    const char *outcome = field_text(wanted, "result");
    json_auto_t *impersonal = json_deep_copy(wanted);
    if (!g_strcmp0(outcome, "won") || !g_strcmp0(outcome, "lost"))
        json_object_del(impersonal, "result");
    json_t *links = json_object();
    for (const char *const *name = ARCHIVE_FILTERS; *name; name++)
        if (field_text(wanted, *name))
            json_object_set_new(
                links, *name,
                search_with(g_str_equal(*name, "player") ? impersonal : wanted, *name, NULL));
    return links;
}

/* [{name, link}] of the people whom a refused name fits. */
static json_t *searches_meant(const json_t *wanted, const json_t *refusal)
{
    json_t *links = json_array();
    EACH_ITEM(name, json_object_get(refusal, "names"))
        json_array_append_new(links, json_pack("{s:O, s:o}", "name", name, "link",
                                               search_with(wanted, field_text(refusal, "filter"),
                                                           json_string_value(name))));
    return links;
}

static bool show_archive(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_t *wanted = request_filters(request, ARCHIVE_FILTERS);
    json_auto_t *page = query_archive(tx, wanted, ARCHIVE_PAGE, error);
    json_t *data = json_pack("{s:o, s:b, s:o, s:O?, s:o, s:o?}", "wanted", wanted, "searching",
                             json_object_size(wanted) > 0, "choices", query_archive_choices(tx),
                             "results", json_object_get(page, "results"), "next",
                             request_next_page(request, wanted, field_text(page, "before")),
                             "records", json_object_size(wanted) ? NULL : query_club_records(tx));
    if (!page) {
        json_object_set_new(data, "meant", searches_meant(wanted, refusal_phrase(*error)));
        return respond_refused_page(request, *error, "pages/archive.html", data);
    }
    json_object_set(data, "found", page);
    json_object_set_new(data, "without", searches_without(wanted));
    return respond_page(request, 200, "pages/archive.html", data);
}

static json_t *result_for_api(const json_t *result)
{
    json_t *scores = json_array();
    EACH_ITEM(seat, json_object_get(result, "seats"))
        json_array_append(scores, json_object_get(seat, "score"));
    g_autofree char *ended = text_from_time(field_int(result, "ended"));
    json_t *contest = field_text(result, "contest")
                          ? json_pack("{s:O, s:O}", "kind", json_object_get(result, "contest"),
                                      "id", json_object_get(result, "contest_id"))
                          : NULL;
    return json_pack("{s:O, s:O, s:O, s:O, s:s, s:O, s:o, s:O, s:O, s:b, s:o?}", "result_id",
                     json_object_get(result, "id"), "id", json_object_get(result, "game"), "game",
                     json_object_get(result, "kind"), "origin", json_object_get(result, "origin"),
                     "ended", ended, "players", json_object_get(result, "players"), "scores",
                     scores, "winners", json_object_get(result, "winners"), "ending",
                     json_object_get(result, "ending"), "awarded", field_flag(result, "awarded"),
                     "contest", contest);
}

static json_t *results_answer(Request *request, GError **error)
{
    json_auto_t *wanted = request_filters(request, ARCHIVE_FILTERS);
    json_auto_t *page = query_archive(request_read(request), wanted, ARCHIVE_PAGE, error);
    if (!page)
        return NULL;
    json_t *results = json_array();
    EACH_ITEM(result, json_object_get(page, "results"))
        json_array_append_new(results, result_for_api(result));
    return json_pack("{s:o, s:o}", "results", results, "next",
                     request_next_page(request, wanted, field_text(page, "before")));
}

static json_t *records_answer(Request *request, GError **error)
{
    json_auto_t *games = query_club_records(request_read(request));
    json_t *records = json_array();
    EACH_ITEM(game, games)
        EACH_ITEM(feat, json_object_get(game, "feats"))
            json_array_append_new(
                records,
                json_pack("{s:s, s:s, s:O, s:O, s:O, s:o}", "game", field_text(game, "game"),
                          "record", field_text(json_object_get(feat, "label"), "say"), "value",
                          json_object_get(feat, "value"), "holder", json_object_get(feat, "holder"),
                          "event", json_object_get(feat, "event"), "result",
                          result_for_api(json_object_get(feat, "result"))));
    return json_pack("{s:o}", "records", records);
}

static json_t *desk_page(Request *request, GError **error)
{
    json_t *imports = query_result_imports(request_read(request), error);
    if (!imports)
        return NULL;
    return json_pack("{s:o, s:I, s:I, s:I, s:o}", "backups", backup_list(request->club), "keep",
                     (json_int_t)request->club->settings->backup.keep, "weekly",
                     (json_int_t)request->club->settings->backup.weekly, "monthly",
                     (json_int_t)request->club->settings->backup.monthly, "imports", imports);
}

static bool download_results(Request *request, GError **error)
{
    g_autoptr(GString) sheet = result_list_new();
    json_auto_t *wanted = json_object();
    do {
        json_auto_t *found = query_archive(request_read(request), wanted, RESULTS_A_READ, error);
        if (!found)
            return false;
        EACH_ITEM(result, json_object_get(found, "results"))
            result_list_append(sheet, result, request->club->settings->club.timezone);
        json_object_set(wanted, "before", json_object_get(found, "before"));
    } while (field_text(wanted, "before"));
    return respond_download(request, "text/csv; charset=utf-8", "results.csv",
                            g_string_free_to_bytes(g_steal_pointer(&sheet)));
}

static const Page DESK = {"pages/desk-archive.html", desk_page};

const Route routes_archive[] = {
    {GET, "/archive", NULL, FOR_READERS, .handler = show_archive},
    {GET, NULL, "/api/archive", FOR_READERS, .answer = results_answer},
    {GET, NULL, "/api/archive/records", FOR_READERS, .answer = records_answer},
    {GET, "/desk/archive", NULL, FOR_ORGANISERS, .page = &DESK},
    {GET, "/desk/archive/results.csv", NULL, FOR_ORGANISERS, .handler = download_results},
    {0},
};
