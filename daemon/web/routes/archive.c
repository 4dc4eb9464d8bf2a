/* Searching the archive, and the club's records, as pages and as JSON. */
#include "daemon/query/archive.h"
#include "daemon/web/paging.h"
#include "daemon/web/respond.h"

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
    return page ? respond_page(request, 200, "pages/archive.html", data)
                : respond_refused_page(request, *error, "pages/archive.html", data);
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
    return json_pack("{s:O, s:O, s:O, s:s, s:O, s:o, s:O, s:O, s:b, s:o?}", "id",
                     json_object_get(result, "game"), "game", json_object_get(result, "kind"),
                     "origin", json_object_get(result, "origin"), "ended", ended, "players",
                     json_object_get(result, "players"), "scores", scores, "winners",
                     json_object_get(result, "winners"), "ending",
                     json_object_get(result, "ending"), "awarded", field_flag(result, "awarded"),
                     "contest", contest);
}

static bool list_results(Request *request, GError **error)
{
    json_auto_t *wanted = request_filters(request, ARCHIVE_FILTERS);
    json_auto_t *page = query_archive(request_read(request), wanted, ARCHIVE_PAGE, error);
    if (!page)
        return false;
    json_t *results = json_array();
    EACH_ITEM(result, json_object_get(page, "results"))
        json_array_append_new(results, result_for_api(result));
    return respond_json(request, 200,
                        json_pack("{s:o, s:o}", "results", results, "next",
                                  request_next_page(request, wanted, field_text(page, "before"))));
}

static bool list_records(Request *request, GError **error)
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
    return respond_json(request, 200, json_pack("{s:o}", "records", records));
}

const Route routes_archive[] = {
    {"GET", "/archive", FOR_READERS, show_archive},
    {"GET", "/api/archive", FOR_READERS, list_results},
    {"GET", "/api/archive/records", FOR_READERS, list_records},
    {NULL},
};
