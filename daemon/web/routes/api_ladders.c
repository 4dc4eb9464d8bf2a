/* The JSON API: ladders. */
#include "daemon/club/ladder.h"
#include "daemon/query/ladder.h"
#include "daemon/web/api.h"
#include "daemon/web/api_fields.h"
#include "daemon/web/moment.h"

static bool respond_ladder(Request *request, unsigned status, Id id, GError **error)
{
    return respond_json(request, status, query_ladder_summary(request_read(request), id, error));
}

static bool show_ladder(Request *request, GError **error)
{
    return respond_ladder(request, 200, request_id(request), error);
}

static bool conclude(Request *request, WriteTx *tx, bool done, GError **error)
{
    return write_end(tx, done, error) && show_ladder(request, error);
}

static bool list_ladders(Request *request, GError **error)
{
    json_auto_t *found = query_ladders(request_read(request), error);
    if (!found)
        return false;
    json_t *ladders = json_array();
    EACH_ITEM(row, found)
        json_array_append_new(
            ladders, query_ladder_summary(request_read(request), field_int(row, "id"), NULL));
    return respond_json(request, 200, json_pack("{s:o}", "ladders", ladders));
}

static bool create(Request *request, GError **error)
{
    GamePlan plan = {0};
    json_t *name = NULL;
    if (!request_json_member(request, "name", JSON_STRING, true, &name, error) ||
        !api_read_plan(request, &plan, error))
        return false;
    WriteTx tx = request_write(request);
    Id id = club_ladder_create(&tx, json_string_value(name), &plan, error);
    return write_end(&tx, id != 0, error) && respond_ladder(request, 201, id, error);
}

static bool join(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_ladder_join(&tx, request_id(request), error), error);
}

static bool leave(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_ladder_leave(&tx, request_id(request), error), error);
}

static bool back(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    club_ladders_back(&tx);
    return conclude(request, &tx, true, error);
}

static bool challenge(Request *request, GError **error)
{
    json_t *name = NULL;
    if (!request_json_member(request, "defender", JSON_STRING, true, &name, error))
        return false;
    WriteTx tx = request_write(request);
    Id defender = api_member(tx.db, name, error);
    Id game = defender ? club_ladder_challenge(&tx, request_id(request), defender, error) : 0;
    return write_end(&tx, game != 0, error) && api_respond_game(request, 201, game, error);
}

static bool set_season(Request *request, GError **error)
{
    json_t *text = NULL;
    Time ends = 0;
    if (!request_json_member(request, "ends", JSON_STRING, false, &text, error) ||
        !moment_read(json_string_value(text), request->locale.zone, &ends, error))
        return false;
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_ladder_set_season(&tx, request_id(request), ends, error),
                    error);
}

static bool change(Request *request, GError **error)
{
    json_t *name = NULL;
    bool closed = false;
    if (!request_json_member(request, "name", JSON_STRING, true, &name, error) ||
        !api_flag(request, "closed", false, &closed, error))
        return false;
    WriteTx tx = request_write(request);
    bool done =
        club_ladder_change(&tx, request_id(request), json_string_value(name), closed, error);
    return conclude(request, &tx, done, error);
}

static bool take_off(Request *request, GError **error)
{
    json_t *name = NULL, *reason = NULL;
    if (!request_json_member(request, "member", JSON_STRING, true, &name, error) ||
        !request_json_member(request, "reason", JSON_STRING, true, &reason, error))
        return false;
    WriteTx tx = request_write(request);
    Id member = api_member(tx.db, name, error);
    bool done = member && club_ladder_remove(&tx, request_id(request), member,
                                             json_string_value(reason), error);
    return conclude(request, &tx, done, error);
}

const Route routes_api_ladders[] = {
    {"GET", "/api/ladders", FOR_READERS, list_ladders},
    {"POST", "/api/ladders", FOR_ORGANISERS, create},
    {"GET", "/api/ladders/#", FOR_READERS, show_ladder},
    {"POST", "/api/ladders/#/members", FOR_MEMBERS, join},
    {"POST", "/api/ladders/#/leave", FOR_MEMBERS, leave},
    {"POST", "/api/ladders/#/back", FOR_MEMBERS, back},
    {"POST", "/api/ladders/#/challenges", FOR_MEMBERS, challenge},
    {"POST", "/api/ladders/#/season", FOR_ORGANISERS, set_season},
    {"POST", "/api/ladders/#/change", FOR_ORGANISERS, change},
    {"POST", "/api/ladders/#/remove", FOR_ORGANISERS, take_off},
    {NULL},
};
