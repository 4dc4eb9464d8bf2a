/* The score keeper: a game at a real table, entered turn by turn on one phone. */
#include "daemon/club/score_sheet.h"
#include "daemon/query/score_sheet.h"
#include "daemon/query/table_result.h"
#include "daemon/web/api_fields.h"
#include "daemon/web/move_list_board.h"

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
                              json_pack("{s:i, s:O?, s:b}", "seat", i + 1, "picked",
                                        json_array_get(picked, i), "needed", i < kind->min_seats));
    json_t *page = query_table_result_choices(request_read(request));
    json_object_update_new(page, json_pack("{s:s, s:o, s:o, s:o}", "kind", kind->name, "game",
                                           game_kind_title(kind), "seats", seats, "sheets",
                                           query_open_score_sheets(request_read(request), kind)));
    return page;
}

static bool show_start(Request *request, GError **error)
{
    const GameKind *kind = kept_kind(request, error);
    return kind && respond_page(request, 200, "pages/keeper.html", start_page(request, kind));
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

static bool redirect_to_sheet(Request *request, Id id)
{
    return respond_redirect(request, "/score-sheets/%" G_GINT64_FORMAT, id);
}

static bool start(Request *request, GError **error)
{
    const GameKind *kind = kept_kind(request, error);
    if (!kind)
        return false;
    json_auto_t *names = picked_players(request);
    GamePlan plan = {kind->name};
    WriteTx tx = request_write(request);
    Id id = api_seat_players(tx.db, names, &plan, error) ? club_score_sheet_start(&tx, &plan, error)
                                                         : 0;
    if (!write_end(&tx, id != 0, error))
        return respond_refused_page(request, *error, "pages/keeper.html",
                                    start_page(request, kind));
    return redirect_to_sheet(request, id);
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
    TrailBoard board = {move_list, seat, MAX(move_list->events->len, 1) - 1, names, here};
    json_object_update_new(page, move_list_board(request, &board));
    json_object_set_new(page, "history", newest_first(move_list_told(move_list, 0, 0, names)));
    return page;
}

static bool show_sheet(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/score-sheet.html", sheet_page(request, error));
}

static bool show_refused(Request *request, const GError *refusal)
{
    json_t *page = sheet_page(request, NULL);
    return page && respond_refused_page(request, refusal, "pages/score-sheet.html", page);
}

static bool end_turn(Request *request, WriteTx *tx, bool done, GError **error)
{
    return write_end(tx, done, error) ? redirect_to_sheet(request, request_id(request))
                                      : show_refused(request, *error);
}

static gint64 posted_turn(Request *request)
{
    return input_count(request_field(request, "turn"));
}

static bool play(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    bool done = club_score_sheet_play(&tx, request_id(request), posted_turn(request),
                                      request_field(request, "move"), error);
    return end_turn(request, &tx, done, error);
}

static bool undo(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    bool done = club_score_sheet_undo(&tx, request_id(request), posted_turn(request), error);
    return end_turn(request, &tx, done, error);
}

static bool save(Request *request, GError **error)
{
    gint64 went_out = -1;
    g_ascii_string_to_signed(request_field(request, "went_out"), 10, 0, MAX_SEATS, &went_out, NULL);
    WriteTx tx = request_write(request);
    Id result =
        club_score_sheet_save(&tx, request_id(request), posted_turn(request), went_out, error);
    if (!write_end(&tx, result != 0, error))
        return show_refused(request, *error);
    return respond_redirect(request, "/results/%" G_GINT64_FORMAT, result);
}

static bool discard(Request *request, GError **error)
{
    g_autoptr(ScoreSheet) sheet =
        query_score_sheet(request_read(request), request_id(request), error);
    if (!sheet)
        return false;
    WriteTx tx = request_write(request);
    if (!write_end(&tx, club_score_sheet_discard(&tx, request_id(request), error), error))
        return show_refused(request, *error);
    return respond_redirect(request, "/keeper/%s", field_text(sheet->row, "kind"));
}

const Route routes_keeper[] = {
    {"GET", "/keeper/*", FOR_MEMBERS, show_start},
    {"POST", "/keeper/*", FOR_MEMBERS, start},
    {"GET", "/score-sheets/#", FOR_MEMBERS, show_sheet},
    {"POST", "/score-sheets/#/moves", FOR_MEMBERS, play},
    {"POST", "/score-sheets/#/undo", FOR_MEMBERS, undo},
    {"POST", "/score-sheets/#/save", FOR_MEMBERS, save},
    {"POST", "/score-sheets/#/discard", FOR_MEMBERS, discard},
    {NULL},
};
