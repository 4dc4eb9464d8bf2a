/* A club evening: who is there, the pairings and the results. */
#include "daemon/club/evening.h"
#include "daemon/base/input.h"
#include "daemon/club/tournament.h"
#include "daemon/model/variant.h"
#include "daemon/query/clock.h"
#include "daemon/query/evening.h"
#include "daemon/query/fields.h"
#include "daemon/query/table_result.h"
#include "daemon/web/dispatch.h"

enum { OPEN_SHOWN = 100, PAGE_SIZE = 25 };

static json_t *list_page(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_t *past =
        query_evenings(tx, false, input_count(request_query(request, "before")), PAGE_SIZE + 1);
    bool more = json_array_remove(past, PAGE_SIZE) == 0;
    return json_pack("{s:o, s:o, s:O?}", "open", query_evenings(tx, true, 0, OPEN_SHOWN), "past",
                     past, "older",
                     more ? json_object_get(json_array_get(past, PAGE_SIZE - 1), "id") : NULL);
}

static json_t *with_iso_time(json_t *evening)
{
    json_object_set_new(evening, "began", json_from_time(field_int(evening, "began")));
    return evening;
}

static json_t *list_answer(Request *request, GError **error)
{
    json_t *lists = list_page(request, error);
    EACH_ITEM(evening, json_object_get(lists, "open"))
        with_iso_time(evening);
    EACH_ITEM(evening, json_object_get(lists, "past"))
        with_iso_time(evening);
    return lists;
}

static void add_choices(Request *request, json_t *data)
{
    ReadTx *tx = request_read(request);
    if (!request->member->organiser)
        return;
    json_auto_t *choices = query_table_result_choices(tx);
    fields_copy(data, choices, "games", NULL);
    json_object_set_new(data, "to_open", query_evenings_to_open(tx));
}

static json_t *evening_page(Request *request, GError **error)
{
    return answer_as("evening", query_evening(request_read(request), request_id(request), error));
}

static void tick_as_sent(json_t *people, const json_t *sent)
{
    EACH_ITEM(person, people) {
        bool here = false;
        EACH_ITEM(name, sent)
            here |= json_equal(name, json_object_get(person, "name"));
        json_object_set_new(person, "here", json_boolean(here));
    }
}

static void keep_scores_as_sent(Request *request, json_t *evening)
{
    Id sent = input_count(request_field(request, "board"));
    EACH_ITEM(round, json_object_get(evening, "rounds"))
        EACH_ITEM(board, json_object_get(round, "boards"))
            if (field_int(board, "id") == sent)
                json_object_set_new(board, "sent", request_fields(request, "score"));
}

/* `pulse` tells the page's script whether anything has changed. A refused form keeps its contents.
 */
static void complete_page(Request *request, json_t *data)
{
    json_t *evening = json_object_get(data, "evening");
    g_autofree char *text = json_dumps(evening, JSON_COMPACT);
    g_autofree char *pulse = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ? text : "", -1);
    json_object_set_new(data, "pulse", json_string(pulse));
    query_evening_complete(request_read(request), evening);
    keep_scores_as_sent(request, evening);
    if (!*request_field(request, "roll_call"))
        return;
    json_auto_t *sent = request_fields(request, "present");
    tick_as_sent(json_object_get(evening, "regulars"), sent);
    tick_as_sent(json_object_get(evening, "others"), sent);
}

static json_t *evening_answer(Request *request, GError **error)
{
    json_t *evening = query_evening(request_read(request), request_id(request), error);
    EACH_ITEM(line, json_object_get(evening, "standings"))
        json_object_del(line, "total");
    return evening ? with_iso_time(evening) : NULL;
}

/* The form's `game` is GAME or GAME/VARIANT. */
static bool read_game(Request *request, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(request_field(request, "game"), "/", 2);
    if (parts[0] && parts[1] && game_kind_find(parts[0], NULL)) {
        params_set(&request->params, "game", json_string(parts[0]));
        params_set(&request->params, "options", json_pack("{s:s}", VARIANT_OPTION, parts[1]));
    }
    return true;
}

static bool open_evening(WriteTx *tx, Params *params, GError **error)
{
    const char *format = params_optional(params, "format");
    TournamentPlan wanted = {.name = params_text(params, "name"),
                             .plan = params_plan(params),
                             .format = format ? format : "swiss",
                             .rounds = params_count(params, "rounds", 0),
                             .at_tables = true};
    Id tournament = params_value(params, "tournament") ? params_count(params, "tournament", 0)
                                                       : club_tournament_create(tx, &wanted, error);
    if (!tournament && !params_value(params, "tournament"))
        return false;
    params->made = club_evening_open(tx, tournament, error);
    return params->made;
}

/* A browser sends nothing for a list without ticks, so the form says that it has the list. */
static bool read_roll_call(Request *request, GError **error)
{
    if (*request_field(request, "roll_call"))
        params_set(&request->params, "present", request_fields(request, "present"));
    return true;
}

static bool take_roll_call(WriteTx *tx, Params *params, GError **error)
{
    const json_t *names = params_value(params, "present");
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(Id));
    EACH_ITEM(name, names) {
        if (members->len == MOST_ENTRANTS)
            return refuse(error, REFUSED_BY_RULES, "tournament.full", "{s:i}", "most",
                          MOST_ENTRANTS);
        Id member = params_member_named(tx, name, error);
        if (!member)
            return false;
        g_array_append_val(members, member);
    }
    g_autofree char *guest = input_line(params_text(params, "guest"));
    return (!names || club_evening_set_present(tx, params->id, members, error)) &&
           (!*guest || club_evening_add_guest(tx, params->id, guest, error));
}

static bool pair(WriteTx *tx, Params *params, GError **error)
{
    return take_roll_call(tx, params, error) && club_evening_pair(tx, params->id, error);
}

static bool undo(WriteTx *tx, Params *params, GError **error)
{
    return club_evening_undo(tx, params->id, error);
}

static bool close_evening(WriteTx *tx, Params *params, GError **error)
{
    return club_evening_close(tx, params->id, params_flag(params, "last", false), error);
}

static bool read_scores_form(Request *request, GError **error)
{
    json_auto_t *typed = request_fields(request, "score"), *scores = json_array();
    EACH_ITEM(each, typed) {
        g_autofree char *text = input_line(json_string_value(each));
        gint64 score = 0;
        if (!g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &score, NULL))
            return refuse(error, REFUSED_BY_RULES, "evening.two_scores", NULL);
        json_array_append_new(scores, json_integer(score));
    }
    if (json_array_size(scores))
        params_set(&request->params, "scores", json_incref(scores));
    return true;
}

static bool read_outcome(const char *word, BoardResult *result, GError **error)
{
    static const struct {
        const char *word;
        BoardResult result;
    } OUTCOMES[] = {{"first", {.winner = 1}},
                    {"second", {.winner = 2}},
                    {"draw", {0}},
                    {"first_absent", {FORFEIT_FIRST}},
                    {"second_absent", {FORFEIT_SECOND}},
                    {"both_absent", {FORFEIT_BOTH}}};
    for (size_t i = 0; i < G_N_ELEMENTS(OUTCOMES); i++) {
        if (g_str_equal(word, OUTCOMES[i].word)) {
            *result = OUTCOMES[i].result;
            return true;
        }
    }
    return refuse(error, REFUSED_BY_RULES, "evening.outcome", NULL);
}

static bool read_result(const Params *params, BoardResult *result, GError **error)
{
    const json_t *scores = params_value(params, "scores");
    if (!scores)
        return read_outcome(params_text(params, "outcome"), result, error);
    if (params_value(params, "outcome"))
        return refuse(error, REFUSED_BY_RULES, "evening.outcome", NULL);
    result->has_scores = true;
    for (size_t i = 0; i < 2; i++) {
        const json_t *score = json_array_get(scores, i);
        if (!json_is_integer(score) || json_array_size(scores) != 2)
            return refuse(error, REFUSED_BY_RULES, "evening.two_scores", NULL);
        result->score[i] = (int)CLAMP(json_integer_value(score), G_MININT, G_MAXINT);
    }
    return true;
}

static bool enter(WriteTx *tx, Params *params, GError **error)
{
    BoardResult result = {0};
    if (!read_result(params, &result, error))
        return false;
    bool named = params_value(params, "board") != NULL;
    Id board =
        named ? params_count(params, "board", 0) : club_evening_own_board(tx, params->id, error);
    return (named || board) && club_evening_enter(tx, params->id, board, &result, error);
}

static const Page LIST = {"pages/evenings.html", list_page, add_choices};
static const Page EVENING = {"pages/evening.html", evening_page, complete_page};

#define ROLL_CALL                                                                                  \
    FIELDS({"present", FIELD_LIST}, {"guest", FIELD_TEXT}), .read_form = read_roll_call
#define SHOWN .page = &EVENING, .answer = evening_answer

const Route routes_evening[] = {
    {GET, "/evenings", "/api/evenings", FOR_MEMBERS, .page = &LIST, .answer = list_answer},
    {POST, "/evenings", "/api/evenings", FOR_ORGANISERS,
     FIELDS({"tournament", FIELD_NUMBER}, {"name", FIELD_TEXT}, {"game", FIELD_TEXT},
            {"options", FIELD_OBJECT}, {"format", FIELD_TEXT}, {"rounds", FIELD_NUMBER}),
     .read_form = read_game, .action = open_evening, .page = &LIST, .then = "/evenings/#",
     .answer = evening_answer, .status = 201},
    {GET, "/evenings/#", "/api/evenings/#", FOR_MEMBERS, SHOWN},
    {POST, "/evenings/#/present", "/api/evenings/#/present", FOR_ORGANISERS, ROLL_CALL,
     .action = take_roll_call, SHOWN, .then = "/evenings/#?done=present"},
    {POST, "/evenings/#/pair", "/api/evenings/#/pair", FOR_ORGANISERS, ROLL_CALL, .action = pair,
     SHOWN, .then = "/evenings/#"},
    {POST, "/evenings/#/unpair", "/api/evenings/#/unpair", FOR_ORGANISERS, .action = undo, SHOWN,
     .then = "/evenings/#?done=unpaired"},
    {POST, "/evenings/#/results", "/api/evenings/#/results", FOR_MEMBERS,
     FIELDS({"board", FIELD_NUMBER}, {"scores", FIELD_LIST}, {"outcome", FIELD_TEXT}),
     .read_form = read_scores_form, .action = enter, SHOWN, .then = "/evenings/#?done=entered"},
    {POST, "/evenings/#/close", "/api/evenings/#/close", FOR_ORGANISERS,
     FIELDS({"last", FIELD_FLAG}), .action = close_evening, SHOWN, .then = "/evenings/#"},
    {0},
};
