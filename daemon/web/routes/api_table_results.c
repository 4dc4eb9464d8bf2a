/* The JSON API: results from a real table. */
#include "daemon/club/table_result.h"
#include "daemon/query/fields.h"
#include "daemon/query/table_result.h"
#include "daemon/web/api_fields.h"

static bool respond_claim(Request *request, unsigned status, Id id, GError **error)
{
    json_auto_t *claim = query_table_result(request_read(request), id, error);
    return claim && respond_json(request, status, table_result_for_api(claim));
}

static bool read_seats(Db *db, const json_t *names, const json_t *scores, TableResult *entry,
                       GError **error)
{
    GamePlan plan = {0};
    if (!api_seat_players(db, names, &plan, error))
        return false;
    entry->seats = plan.seats;
    bool whole = json_array_size(scores) == json_array_size(names);
    for (int i = 0; i < MIN(plan.seats, MAX_SEATS); i++) {
        const json_t *score = json_array_get(scores, (size_t)i);
        whole = whole && json_is_integer(score);
        entry->members[i] = plan.members[i];
        entry->scores[i] = (int)CLAMP(json_integer_value(score), G_MININT, G_MAXINT);
    }
    return whole || refuse(error, REFUSED_UNREADABLE, "table.scores_unreadable", NULL);
}

static bool enter(Request *request, GError **error)
{
    json_t *kind = NULL, *variant = NULL, *date = NULL, *names = NULL, *scores = NULL;
    if (!request_json_member(request, "game", JSON_STRING, true, &kind, error) ||
        !request_json_member(request, "variant", JSON_STRING, false, &variant, error) ||
        !request_json_member(request, "date", JSON_STRING, false, &date, error) ||
        !request_json_member(request, "players", JSON_ARRAY, true, &names, error) ||
        !request_json_member(request, "scores", JSON_ARRAY, true, &scores, error))
        return false;
    TableResult entry = {json_string_value(kind), json_string_value(date),
                         .variant = json_string_value(variant)};
    WriteTx tx = request_write(request);
    bool read = read_seats(tx.db, names, scores, &entry, error);
    Id id = read ? club_table_result_enter(&tx, &entry, error) : 0;
    return write_end(&tx, id != 0, error) && respond_claim(request, 201, id, error);
}

static bool list(Request *request, GError **error)
{
    json_t *waiting = query_table_results_waiting(request_read(request));
    return respond_json(request, 200,
                        json_pack("{s:o}", "results", summaries_of(waiting, table_result_for_api)));
}

static bool show(Request *request, GError **error)
{
    return respond_claim(request, 200, request_id(request), error);
}

static bool answer(Request *request, GError **error)
{
    bool confirm = g_str_has_suffix(request->route->path, "/confirm");
    WriteTx tx = request_write(request);
    return write_end(&tx, club_table_result_answer(&tx, request_id(request), confirm, error),
                     error) &&
           show(request, error);
}

const Route routes_api_table_results[] = {
    {"GET", "/api/table-results", FOR_MEMBERS, list},
    {"POST", "/api/table-results", FOR_MEMBERS, enter},
    {"GET", "/api/table-results/#", FOR_MEMBERS, show},
    {"POST", "/api/table-results/#/confirm", FOR_MEMBERS, answer},
    {"POST", "/api/table-results/#/reject", FOR_MEMBERS, answer},
    {NULL},
};
