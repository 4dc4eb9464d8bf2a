/* The score keeper: a game at a real table, entered turn by turn on one phone. */
#include "daemon/club/score_sheet.h"
#include "daemon/model/variant.h"
#include "daemon/query/fields.h"
#include "daemon/query/score_sheet.h"
#include "daemon/query/table_result.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/move_list_board.h"
#include "daemon/web/plan_form.h"

static const GameKind *kept_kind(Request *request, GError **error)
{
    const GameKind *kind = game_kind_find(request->values[0], NULL);
    if (kind && score_sheet_suits(kind))
        return kind;
    refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    return NULL;
}

static json_t *start_page(Request *request, const GameKind *kind)
{
    json_auto_t *picked = request_fields(request, "player");
    if (!json_array_size(picked))
        json_array_append_new(picked, json_string(request->member->name));
    json_t *seats = json_array();
    for (int i = 0; i < kind->max_seats; i++)
        json_array_append_new(seats,
                              json_pack("{s:i, s:O?, s:b, s:o?}", "seat", i + 1, "picked",
                                        json_array_get(picked, i), "needed", i < kind->min_seats,
                                        "side", score_sheet_side(kind, i + 1)));
    json_t *page = query_table_result_choices(request_read(request));
    json_object_update_new(page, json_pack("{s:s, s:o, s:o, s:o}", "kind", kind->name, "game",
                                           game_kind_title(kind), "seats", seats, "sheets",
                                           query_open_score_sheets(request_read(request), kind)));
    if (variant_of(kind, NULL))
        json_object_set_new(page, "plan", plan_form_show_at_table(request, kind));
    return page;
}

static json_t *keeper_page(Request *request, GError **error)
{
    const GameKind *kind = kept_kind(request, error);
    return kind ? start_page(request, kind) : NULL;
}

static json_t *newest_first(json_t *list)
{
    json_t *reversed = json_array();
    EACH_ITEM(item, list)
        json_array_insert(reversed, 0, item);
    json_decref(list);
    return reversed;
}

static json_t *sheet_page(Request *request, GError **error)
{
    g_autoptr(ScoreSheet) sheet =
        query_score_sheet(request_read(request), request_id(request), error);
    if (!sheet)
        return NULL;
    const MoveList *move_list = sheet->move_list;
    json_t *page = score_sheet_for_page(sheet);
    const json_t *names = json_object_get(page, "names");
    int seat = field_int(page, "result") ? 0 : play_status(move_list->now).on_turn;
    g_autofree char *here = g_strdup_printf("/score-sheets/%" G_GINT64_FORMAT, request_id(request));
    MoveListBoard board = {move_list, seat, MAX(move_list->events->len, 1) - 1, names, here};
    json_object_update_new(page, move_list_board(request, &board));
    json_object_set_new(page, "history", newest_first(move_list_told(move_list, 0, 0, names)));
    json_object_set_new(page, "can_discard",
                        json_boolean(query_may_discard_sheet(request_read(request), sheet)));
    json_object_set_new(page, "has_effects",
                        json_boolean(score_sheet_has_effects(move_list->now->kind)));
    return page;
}

static json_t *sheet_answer(Request *request, GError **error)
{
    g_autoptr(ScoreSheet) sheet =
        query_score_sheet(request_read(request), request_id(request), error);
    json_auto_t *standing = sheet ? score_sheet_for_page(sheet) : NULL;
    return standing ? score_sheet_for_api(standing) : NULL;
}

static json_t *sheets_answer(Request *request, GError **error)
{
    return answer_as("sheets", summaries_of(query_open_score_sheets(request_read(request), NULL),
                                            score_sheet_for_api));
}

static json_t *picked_players(Request *request)
{
    json_t *names = json_array();
    json_auto_t *posted = request_fields(request, "player");
    EACH_ITEM(name, posted)
        if (json_string_length(name))
            json_array_append(names, name);
    return names;
}

static bool read_start_form(Request *request, GError **error)
{
    params_set(&request->params, "game", json_string(request->params.segment));
    params_set(&request->params, "players", picked_players(request));
    const GameKind *kind = kept_kind(request, error);
    if (kind)
        plan_form_read_options(request, kind);
    return kind;
}

static bool start(WriteTx *tx, Params *params, GError **error)
{
    GamePlan plan = params_plan(params);
    if (params_seat(tx, params, SEAT_PEOPLE, &plan, error))
        params->made = club_score_sheet_start(tx, &plan, error);
    return params->made;
}

static bool play(WriteTx *tx, Params *params, GError **error)
{
    return club_score_sheet_play(tx, params->id, field_int(params->values, "turn"),
                                 params_text(params, "move"), error);
}

static bool undo(WriteTx *tx, Params *params, GError **error)
{
    return club_score_sheet_undo(tx, params->id, field_int(params->values, "turn"), error);
}

/* 0 means that nobody went out, so a form without a choice gives -1, which is refused. */
static bool read_went_out(Request *request, GError **error)
{
    gint64 seat = -1;
    g_ascii_string_to_signed(request_field(request, "went_out"), 10, 0, MAX_SEATS, &seat, NULL);
    params_set(&request->params, "went_out", json_integer(seat));
    return true;
}

static bool save(WriteTx *tx, Params *params, GError **error)
{
    SheetEnding ending = {field_int(params->values, "went_out"),
                          field_int(params->values, "resigned")};
    Id result =
        club_score_sheet_save(tx, params->id, field_int(params->values, "turn"), ending, error);
    params_set(params, "result", json_integer(result));
    return result;
}

static bool go_to_result(Request *request, GError **error)
{
    return respond_redirect(request, "/results/%" G_GINT64_FORMAT,
                            field_int(request->params.values, "result"));
}

/* The form leads to the keeper of the sheet's game, which can't be looked up afterwards. */
static bool note_game(Request *request, GError **error)
{
    g_autoptr(ScoreSheet) sheet =
        query_score_sheet(request_read(request), request_id(request), error);
    if (sheet)
        params_set(&request->params, "game", json_string(sheet->row.kind));
    return sheet;
}

static bool discard(WriteTx *tx, Params *params, GError **error)
{
    return club_score_sheet_discard(tx, params->id, error);
}

static bool go_to_keeper(Request *request, GError **error)
{
    return respond_redirect(request, "/keeper/%s", params_text(&request->params, "game"));
}

static json_t *sheets_page(Request *request, GError **error)
{
    json_t *games = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (score_sheet_suits(*kind))
            json_array_append_new(games, json_pack("{s:s, s:o}", "kind", (*kind)->name, "game",
                                                   game_kind_title(*kind)));
    return json_pack("{s:o, s:o}", "games", games, "sheets",
                     query_open_score_sheets(request_read(request), NULL));
}

static const Page SHEETS = {"pages/score-sheets.html", sheets_page};
static const Page KEEPER = {"pages/keeper.html", keeper_page};
static const Page SHEET = {"pages/score-sheet.html", sheet_page};

const Route routes_score_sheet[] = {
    {GET, "/keeper/*", NULL, FOR_MEMBERS, .page = &KEEPER},
    {GET, "/score-sheets", "/api/score-sheets", FOR_MEMBERS, .page = &SHEETS,
     .answer = sheets_answer},
    {POST, "/keeper/*", "/api/score-sheets", FOR_MEMBERS,
     FIELDS({"game", FIELD_TEXT, REQUIRED}, {"players", FIELD_LIST, REQUIRED},
            {"options", FIELD_OBJECT}),
     .read_form = read_start_form, .preview_button = PLAN_REFRESH, .action = start, .page = &KEEPER,
     .then = "/score-sheets/#", .answer = sheet_answer, .status = 201},
    {GET, "/score-sheets/#", "/api/score-sheets/#", FOR_MEMBERS, .page = &SHEET,
     .answer = sheet_answer},
    {POST, "/score-sheets/#/moves", "/api/score-sheets/#/moves", FOR_MEMBERS,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}, {"move", FIELD_TEXT, REQUIRED}), .action = play,
     .page = &SHEET, .then = "/score-sheets/#", .answer = sheet_answer},
    {POST, "/score-sheets/#/undo", "/api/score-sheets/#/undo", FOR_MEMBERS,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}), .action = undo, .page = &SHEET,
     .then = "/score-sheets/#", .answer = sheet_answer},
    {POST, "/score-sheets/#/save", "/api/score-sheets/#/save", FOR_MEMBERS,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}, {"went_out", FIELD_NUMBER, REQUIRED},
            {"resigned", FIELD_NUMBER}),
     .read_form = read_went_out, .action = save, .page = &SHEET, .respond = go_to_result,
     .answer = sheet_answer},
    {POST, "/score-sheets/#/discard", "/api/score-sheets/#/discard", FOR_MEMBERS,
     .read_form = note_game, .action = discard, .page = &SHEET, .respond = go_to_keeper,
     .answer = sheets_answer},
    {0},
};
