/* The JSON API: tournaments. */
#include "daemon/club/tournament.h"
#include "daemon/model/table_result.h"
#include "daemon/query/fields.h"
#include "daemon/query/tournament.h"
#include "daemon/web/api_fields.h"

enum { PAGE_SIZE = 50 };

static bool respond_tournament(Request *request, unsigned status, Id id, GError **error)
{
    json_auto_t *tournament = query_tournament(request_read(request), id, error);
    return tournament && respond_json(request, status, tournament_summary(tournament));
}

static bool read_plan(Request *request, TournamentPlan *wanted, GError **error)
{
    json_t *name = NULL, *starts = NULL;
    if (!request_json_member(request, "name", JSON_STRING, true, &name, error) ||
        !request_json_member(request, "starts", JSON_STRING, false, &starts, error))
        return false;
    wanted->name = json_string_value(name);
    wanted->starts = json_string_value(starts);
    return api_read_plan(request, &wanted->plan, error) &&
           api_flag(request, "double", false, &wanted->twice, error) &&
           api_flag(request, "announce", false, &wanted->announce, error);
}

static bool enter_all(WriteTx *tx, Id id, const json_t *names, GError **error)
{
    json_auto_t *entered = json_array();
    EACH_ITEM(name, names) {
        Id member = api_member(tx->db, name, error);
        if (!member || !club_tournament_enter(tx, id, member, error))
            return false;
        if (row_of_member(entered, member))
            return refuse(error, REFUSED_BY_RULES, "tournament.player_twice", "{s:O}", "name",
                          name);
        json_array_append_new(entered, json_pack("{s:I}", "member", (json_int_t)member));
    }
    return true;
}

static bool create(Request *request, GError **error)
{
    TournamentPlan wanted = {0};
    json_t *names = NULL;
    if (!read_plan(request, &wanted, error) ||
        !request_json_member(request, "players", JSON_ARRAY, false, &names, error))
        return false;
    bool at_once = names && !wanted.starts;
    wanted.announce = wanted.announce && !at_once;
    WriteTx tx = request_write(request);
    Id id = club_tournament_create(&tx, &wanted, error);
    bool done = id && enter_all(&tx, id, names, error) &&
                (!at_once || club_tournament_start(&tx, id, error));
    return write_end(&tx, done, error) && respond_tournament(request, 201, id, error);
}

static bool list(Request *request, GError **error)
{
    json_t *found = query_tournaments(request_read(request), request_query(request, "status"),
                                      input_count(request_query(request, "before")), PAGE_SIZE);
    return respond_json(request, 200,
                        json_pack("{s:o}", "tournaments", summaries_of(found, tournament_summary)));
}

static bool show(Request *request, GError **error)
{
    return respond_tournament(request, 200, request_id(request), error);
}

static bool for_member(Request *request, bool (*action)(WriteTx *, Id, Id, GError **),
                       GError **error)
{
    json_t *name = NULL;
    if (!request_json_member(request, "member", JSON_STRING, false, &name, error))
        return false;
    WriteTx tx = request_write(request);
    Id member = name ? api_member(tx.db, name, error) : tx.member;
    return write_end(&tx, member && action(&tx, request_id(request), member, error), error) &&
           show(request, error);
}

static bool enter(Request *request, GError **error)
{
    return for_member(request, club_tournament_enter, error);
}

static bool withdraw(Request *request, GError **error)
{
    return for_member(request, club_tournament_withdraw, error);
}

static bool start(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return write_end(&tx, club_tournament_start(&tx, request_id(request), error), error) &&
           show(request, error);
}

static bool cancel(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return write_end(&tx, club_tournament_cancel(&tx, request_id(request), error), error) &&
           show(request, error);
}

const Route routes_api_tournaments[] = {
    {"GET", "/api/tournaments", FOR_READERS, list},
    {"POST", "/api/tournaments", FOR_ORGANISERS, create},
    {"GET", "/api/tournaments/#", FOR_READERS, show},
    {"POST", "/api/tournaments/#/enter", FOR_MEMBERS, enter},
    {"POST", "/api/tournaments/#/withdraw", FOR_MEMBERS, withdraw},
    {"POST", "/api/tournaments/#/start", FOR_ORGANISERS, start},
    {"POST", "/api/tournaments/#/cancel", FOR_ORGANISERS, cancel},
    {NULL},
};
