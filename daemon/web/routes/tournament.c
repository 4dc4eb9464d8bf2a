/* Tournaments. */
#include "daemon/club/tournament.h"
#include "daemon/model/table_result.h"
#include "daemon/query/fields.h"
#include "daemon/query/standings.h"
#include "daemon/query/tournament.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/plan_form.h"

#define DEFAULT_FORMAT "round_robin"

enum { CURRENT_SHOWN = 100, FINISHED_SHOWN = 25, PAGE_SIZE = 50 };

static json_t *list_page(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    Id before = input_count(request_query(request, "before"));
    json_t *finished = query_tournaments(tx, "finished", before, FINISHED_SHOWN + 1);
    bool more = json_array_remove(finished, FINISHED_SHOWN) == 0;
    Id older = more ? field_int(json_array_get(finished, FINISHED_SHOWN - 1), "id") : 0;
    return json_pack("{s:o, s:o, s:o, s:I}", "open",
                     query_tournaments(tx, "signup", 0, CURRENT_SHOWN), "playing",
                     query_tournaments(tx, "playing", 0, CURRENT_SHOWN), "finished", finished,
                     "older", (json_int_t)older);
}

static json_t *list_answer(Request *request, GError **error)
{
    json_t *found = query_tournaments(request_read(request), request_query(request, "status"),
                                      input_count(request_query(request, "before")), PAGE_SIZE);
    return answer_as("tournaments", summaries_of(found, tournament_summary));
}

static json_t *new_page(Request *request, GError **error)
{
    bool fresh = !g_str_equal(request->method, "POST");
    const char *format = request_field(request, "format");
    return json_pack("{s:s, s:s, s:b, s:o, s:s, s:s, s:s, s:b}", "format",
                     *format ? format : DEFAULT_FORMAT, "rounds", request_field(request, "rounds"),
                     "at_tables", *request_field(request, "at_tables"), "plan",
                     plan_form_show(request, CONTEST_TOURNAMENT), "typed",
                     request_field(request, "name"), "starts", request_field(request, "starts"),
                     "twice", request_field(request, "double"), "announce",
                     fresh || *request_field(request, "announce"));
}

static json_t *tournament_page(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_t *tournament = query_standings(tx, request_id(request), SUMS_ALL, error);
    if (tournament)
        json_object_update_new(tournament, query_withdrawals(tx, request_id(request)));
    return answer_as("tournament", tournament);
}

static json_t *projector_page(Request *request, GError **error)
{
    return answer_as("tournament",
                     query_standings(request_read(request), request_id(request), SUMS_NONE, error));
}

static json_t *tournament_answer(Request *request, GError **error)
{
    json_auto_t *tournament =
        query_standings(request_read(request), request_id(request), SUMS_ALL, error);
    return tournament ? standings_summary(tournament) : NULL;
}

static bool enter_all(WriteTx *tx, Id id, const json_t *names, GError **error)
{
    g_autoptr(GHashTable) entered =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    EACH_ITEM(name, names) {
        Id member = params_member_named(tx, name, error);
        if (!member || !club_tournament_enter(tx, id, member, error))
            return false;
        if (!g_hash_table_add(entered, g_memdup2(&member, sizeof member)))
            return refuse(error, REFUSED_BY_RULES, "tournament.player_twice", "{s:O}", "name",
                          name);
    }
    return true;
}

static bool create(WriteTx *tx, Params *params, GError **error)
{
    const json_t *names = params_value(params, "players");
    const char *starts = params_optional(params, "starts");
    json_int_t rounds = json_integer_value(params_value(params, "rounds"));
    bool at_once = names && !starts;
    TournamentPlan wanted = {.name = params_text(params, "name"),
                             .plan = params_plan(params),
                             .twice = params_flag(params, "double", false),
                             .starts = starts,
                             .announce = params_flag(params, "announce", false) && !at_once,
                             .format = params_optional(params, "format"),
                             .rounds = (int)CLAMP(rounds, -1, G_MAXINT),
                             .at_tables = params_flag(params, "at_tables", false)};
    Id id = params->made = club_tournament_create(tx, &wanted, error);
    return id && enter_all(tx, id, names, error) &&
           (!at_once || club_tournament_start(tx, id, error));
}

/* The form hides `double` for the other formats, so what it held must not be refused. */
static bool read_new_form(Request *request, GError **error)
{
    const char *format = request_field(request, "format");
    if (*format && !g_str_equal(format, DEFAULT_FORMAT))
        params_set(&request->params, "double", json_false());
    return plan_form_read(request, error);
}

/* A form may name several members. Only an organiser's form for `others` leaves the asker out. */
static bool read_members(Request *request, GError **error)
{
    json_t *names = request_fields(request, "member");
    if (!*request_field(request, "others"))
        json_array_insert_new(names, 0, json_null());
    params_set(&request->params, "members", names);
    return true;
}

/* An array of Id, or NULL. A null among the names is the asker. */
static GArray *members_named(WriteTx *tx, const Params *params, GError **error)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(Id));
    json_auto_t *one = json_pack("[O?]", params_value(params, "member"));
    const json_t *several = params_value(params, "members");
    EACH_ITEM(name, several ? several : one) {
        Id member = json_is_null(name) ? tx->member : params_member_named(tx, name, error);
        if (!member)
            return NULL;
        g_array_append_val(members, member);
    }
    return g_steal_pointer(&members);
}

static bool enter(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(GArray) members = members_named(tx, params, error);
    if (!members)
        return false;
    EACH_OF(Id, member, members)
        if (!club_tournament_enter(tx, params->id, *member, error))
            return false;
    return true;
}

static bool withdraw(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(GArray) members = members_named(tx, params, error);
    if (members && members->len == 1 && g_array_index(members, Id, 0) == tx->member)
        params_set(params, "done", json_string("left"));
    return members && club_tournament_withdraw_all(tx, params->id, members, error);
}

static bool start(WriteTx *tx, Params *params, GError **error)
{
    return club_tournament_start(tx, params->id, error);
}

static bool cancel(WriteTx *tx, Params *params, GError **error)
{
    return club_tournament_cancel(tx, params->id, error);
}

static const Page LIST = {"pages/tournaments.html", list_page};
static const Page NEW = {"pages/tournament-new.html", new_page};
static const Page TOURNAMENT = {"pages/tournament.html", tournament_page};
static const Page PROJECTOR = {"pages/tournament-projector.html", projector_page};

const Route routes_tournament[] = {
    {GET, "/tournaments", "/api/tournaments", FOR_READERS, .page = &LIST, .answer = list_answer},
    {GET, "/tournaments/new", NULL, FOR_ORGANISERS, .page = &NEW},
    {POST, "/tournaments/new", "/api/tournaments", FOR_ORGANISERS,
     FIELDS({"name", FIELD_TEXT, REQUIRED}, {"starts", FIELD_TEXT}, PLAN_FIELDS,
            PLAN_FLAG("double"), PLAN_FLAG("announce"), {"players", FIELD_LIST},
            {"format", FIELD_TEXT}, {"rounds", FIELD_NUMBER}, PLAN_FLAG("at_tables")),
     .read_form = read_new_form, .preview_button = PLAN_REFRESH, .action = create, .page = &NEW,
     .then = "/tournaments/#", .answer = tournament_answer, .status = 201},
    {GET, "/tournaments/#", "/api/tournaments/#", FOR_READERS, .page = &TOURNAMENT,
     .answer = tournament_answer},
    {GET, "/tournaments/#/projector", NULL, FOR_READERS, .page = &PROJECTOR},
    {POST, "/tournaments/#/enter", "/api/tournaments/#/enter", FOR_MEMBERS,
     FIELDS({"member", FIELD_TEXT}), .read_form = read_members, .action = enter,
     .page = &TOURNAMENT, .then = "/tournaments/#?done=entered", .answer = tournament_answer},
    {POST, "/tournaments/#/withdraw", "/api/tournaments/#/withdraw", FOR_MEMBERS,
     FIELDS({"member", FIELD_TEXT}), .read_form = read_members, .action = withdraw,
     .page = &TOURNAMENT, .then = "/tournaments/#?done=withdrawn", .answer = tournament_answer},
    {POST, "/tournaments/#/start", "/api/tournaments/#/start", FOR_ORGANISERS, .action = start,
     .page = &TOURNAMENT, .then = "/tournaments/#", .answer = tournament_answer},
    {POST, "/tournaments/#/cancel", "/api/tournaments/#/cancel", FOR_ORGANISERS, .action = cancel,
     .page = &TOURNAMENT, .then = "/tournaments/#", .answer = tournament_answer},
    {0},
};
