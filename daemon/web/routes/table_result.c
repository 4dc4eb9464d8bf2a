/* Entering a result from a real table, and confirming it. */
#include "daemon/club/table_result.h"
#include "daemon/query/fields.h"
#include "daemon/query/table_result.h"
#include "daemon/web/dispatch.h"

static json_t *new_page(Request *request, GError **error)
{
    json_auto_t *players = request_fields(request, "player"),
                *scores = request_fields(request, "score");
    if (!json_array_size(players))
        json_array_append_new(players, json_string(request->member->name));
    json_t *rows = json_array();
    for (size_t i = 0; i < MAX_SEATS; i++)
        json_array_append_new(
            rows, json_pack("{s:O?, s:O?, s:i, s:b}", "picked", json_array_get(players, i), "score",
                            json_array_get(scores, i), "seat", (int)i + 1, "needed", i < 2));
    const char *kind = request_field(request, "game");
    json_t *data = query_table_result_choices(request_read(request));
    json_object_update_new(data, json_pack("{s:o, s:s?, s:s}", "rows", rows, "kind",
                                           *kind ? kind : request_query(request, "game"), "day",
                                           request_field(request, "date")));
    json_object_set_new(data, "another_game",
                        json_boolean(*request_field(request, "another_game")));
    const char *ladder =
        *kind ? request_field(request, "ladder") : request_query(request, "ladder");
    json_object_update_new(data, json_pack("{s:o, s:I}", "ladders",
                                           query_table_result_ladders(request_read(request)),
                                           "chosen_ladder", (json_int_t)input_count(ladder)));
    return data;
}

static json_t *result_page(Request *request, GError **error)
{
    return answer_as("table_result",
                     query_table_result(request_read(request), request_id(request), error));
}

static json_t *result_answer(Request *request, GError **error)
{
    json_auto_t *result = query_table_result(request_read(request), request_id(request), error);
    return result ? table_result_for_api(result) : NULL;
}

static json_t *results_answer(Request *request, GError **error)
{
    return answer_as("results", summaries_of(query_table_results_waiting(request_read(request)),
                                             table_result_for_api));
}

static bool read_row(Params *params, const char *name, const char *typed, GError **error)
{
    g_autofree char *score = input_line(typed);
    gint64 number = 0;
    if (!name || !*name)
        return !*score ||
               refuse(error, REFUSED_BY_RULES, "table.whose_score", "{s:s}", "score", score);
    if (!g_ascii_string_to_signed(score, 10, G_MININT, G_MAXINT, &number, NULL))
        return refuse(error, REFUSED_BY_RULES, "table.score_needed", "{s:s}", "name", name);
    json_array_append_new(params_value(params, "players"), json_string(name));
    json_array_append_new(params_value(params, "scores"), json_integer(number));
    return true;
}

/* The form has a row for each seat, and its `game` is GAME or GAME/VARIANT. */
static bool read_result_form(Request *request, GError **error)
{
    Params *params = &request->params;
    g_auto(GStrv) parts = g_strsplit(request_field(request, "game"), "/", 2);
    if (parts[0] && game_kind_find(parts[0], NULL)) {
        params_set(params, "game", json_string(parts[0]));
        params_set(params, "variant", json_string(parts[1]));
    }
    params_set(params, "another_game", json_boolean(*request_field(request, "another_game")));
    json_auto_t *players = request_fields(request, "player");
    json_auto_t *scores = request_fields(request, "score");
    params_set(params, "players", json_array());
    params_set(params, "scores", json_array());
    for (size_t i = 0; i < MAX_SEATS; i++)
        if (!read_row(params, json_string_value(json_array_get(players, i)),
                      json_string_value(json_array_get(scores, i)), error))
            return false;
    return true;
}

static bool enter(WriteTx *tx, Params *params, GError **error)
{
    GamePlan plan = {0};
    if (!params_seat(tx, params, SEAT_PEOPLE, &plan, error))
        return false;
    TableResult entry = {params_text(params, "game"), params_optional(params, "date"),
                         .seats = plan.seats, .variant = params_optional(params, "variant")};
    entry.ladder = params_count(params, "ladder", 0);
    if (params_value(params, "another_game"))
        entry.if_same =
            params_flag(params, "another_game", false) ? SAME_IS_ANOTHER_GAME : SAME_IS_REFUSED;
    const json_t *scores = params_value(params, "scores");
    bool readable = json_array_size(scores) == (size_t)plan.seats;
    for (int i = 0; i < MIN(plan.seats, MAX_SEATS); i++) {
        const json_t *score = json_array_get(scores, (size_t)i);
        readable = readable && json_is_integer(score);
        entry.members[i] = plan.members[i];
        entry.scores[i] = (int)CLAMP(json_integer_value(score), G_MININT, G_MAXINT);
    }
    if (!readable)
        return refuse(error, REFUSED_UNREADABLE, "table.scores_unreadable", NULL);
    params->made = club_table_result_enter(tx, &entry, error);
    return params->made;
}

static bool confirm(WriteTx *tx, Params *params, GError **error)
{
    return club_table_result_answer(tx, params->id, true, error);
}

static bool reject(WriteTx *tx, Params *params, GError **error)
{
    return club_table_result_answer(tx, params->id, false, error);
}

static const Page NEW = {"pages/table-result-new.html", new_page};
static const Page RESULT = {"pages/table-result.html", result_page};

const Route routes_table_result[] = {
    {GET, NULL, "/api/table-results", FOR_MEMBERS, .answer = results_answer},
    {GET, "/results/new", NULL, FOR_MEMBERS, .page = &NEW},
    {POST, "/results/new", "/api/table-results", FOR_MEMBERS,
     FIELDS({"game", FIELD_TEXT, REQUIRED}, {"variant", FIELD_TEXT}, {"date", FIELD_TEXT},
            {"players", FIELD_LIST, REQUIRED}, {"scores", FIELD_LIST, REQUIRED},
            {"another_game", FIELD_FLAG}, {"ladder", FIELD_NUMBER}),
     .read_form = read_result_form, .action = enter, .page = &NEW, .then = "/results/#",
     .answer = result_answer, .status = 201},
    {GET, "/results/#", "/api/table-results/#", FOR_MEMBERS, .page = &RESULT,
     .answer = result_answer},
    {POST, "/results/#/confirm", "/api/table-results/#/confirm", FOR_MEMBERS, .action = confirm,
     .then = "/results/#", .answer = result_answer},
    {POST, "/results/#/reject", "/api/table-results/#/reject", FOR_MEMBERS, .action = reject,
     .then = "/results/#", .answer = result_answer},
    {0},
};
