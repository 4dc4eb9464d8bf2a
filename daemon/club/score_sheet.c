#include "daemon/club/score_sheet.h"

#include "daemon/club/table_result.h"
#include "daemon/model/day.h"
#include "daemon/model/plan.h"
#include "daemon/model/score_sheet.h"
#include "daemon/model/variant.h"
#include "engine/typed.h"

enum { MOST_OPEN = 20, MOST_TURNS = 500, LONGEST_TYPED = 2000 };

static bool check_room(WriteTx *tx, GError **error)
{
    return db_score_sheets_kept(tx->db, tx->member) < MOST_OPEN ||
           refuse(error, REFUSED_BY_RULES, "keeper.too_many", "{s:i}", "most", MOST_OPEN);
}

Id club_score_sheet_start(WriteTx *tx, const GamePlan *plan, GError **error)
{
    g_auto(Setup) setup = {0};
    if (!plan_set_up(plan, &setup, error) ||
        !plan_check_members(tx->db, plan->members, plan->seats, error) || !check_room(tx, error))
        return 0;
    const GameKind *kind = setup.kind;
    if (!score_sheet_suits(kind))
        return refuse(error, REFUSED_BY_RULES, "keeper.unsuited", "{s:o}", "game",
                      game_kind_title(kind));
    json_auto_t *options = options_that_apply(kind, setup.options);
    ScoreSheetRow row = {.kind = (char *)kind->name,
                         .rules = setup.rules_version,
                         .options = options,
                         .keeper = tx->member,
                         .started = tx->now,
                         .seats = plan->seats};
    for (int i = 0; i < row.seats; i++)
        row.seat[i].member = plan->members[i];
    return db_score_sheet_add(tx->db, &row);
}

static ScoreSheet *open_sheet(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(ScoreSheet) sheet = score_sheet_load(tx->db, id, tx->member, error);
    if (!sheet || !sheet->row.table_result)
        return g_steal_pointer(&sheet);
    refuse(error, REFUSED_TOO_LATE, "keeper.saved", NULL);
    return NULL;
}

static gint64 turn_of(const ScoreSheet *sheet)
{
    return (gint64)sheet->move_list->events->len + 1;
}

static bool check_turn(const ScoreSheet *sheet, gint64 turn, GError **error)
{
    return turn == turn_of(sheet) || refuse(error, REFUSED_TOO_LATE, "keeper.changed", NULL);
}

static bool keep_moves(WriteTx *tx, const ScoreSheet *sheet, guint count)
{
    g_autofree char *moves = move_list_text(sheet->move_list, count);
    db_score_sheet_set_moves(tx->db, sheet->row.id, moves);
    return true;
}

static bool read_move(const MoveList *move_list, guint made, int seat, const char *typed,
                      Move *move, GError **error)
{
    if (strlen(typed) > LONGEST_TYPED)
        return refuse(error, REFUSED_TOO_LARGE, "keeper.too_long", NULL);
    g_autofree View *view = move_list_view_after(move_list, made, seat);
    return typed_read(move_list->now->kind, view, typed, move, error);
}

static bool already_has(const ScoreSheet *sheet, gint64 turn, const char *typed)
{
    if (turn < 1 || turn >= turn_of(sheet))
        return false;
    const Event *made = move_list_event(sheet->move_list, turn - 1);
    Move move = {0};
    return read_move(sheet->move_list, turn - 1, made->seat, typed, &move, NULL) &&
           memcmp(&move, &made->move, sizeof move) == 0;
}

bool club_score_sheet_play(WriteTx *tx, Id id, gint64 turn, const char *typed, GError **error)
{
    g_autoptr(ScoreSheet) sheet = open_sheet(tx, id, error);
    if (!sheet)
        return false;
    if (already_has(sheet, turn, typed))
        return true;
    if (turn_of(sheet) > MOST_TURNS)
        return refuse(error, REFUSED_BY_RULES, "keeper.full", "{s:i}", "most", MOST_TURNS);
    MoveList *move_list = sheet->move_list;
    if (!play_status(move_list->now).on_turn)
        return refuse(error, REFUSED_TOO_LATE, "keeper.over", NULL);
    Move move = {0};
    return check_turn(sheet, turn, error) &&
           read_move(move_list, move_list->events->len, play_status(move_list->now).on_turn, typed,
                     &move, error) &&
           move_list_add(move_list, &move, error) && keep_moves(tx, sheet, move_list->events->len);
}

bool club_score_sheet_undo(WriteTx *tx, Id id, gint64 turn, GError **error)
{
    g_autoptr(ScoreSheet) sheet = open_sheet(tx, id, error);
    if (!sheet)
        return false;
    if (turn == turn_of(sheet) + 1)
        return true;
    guint made = sheet->move_list->events->len;
    return check_turn(sheet, turn, error) && keep_moves(tx, sheet, made ? made - 1 : 0);
}

static bool check_ending(const ScoreSheet *sheet, SheetEnding ending, GError **error)
{
    if (ending.went_out < 0 || ending.went_out > sheet->row.seats)
        return refuse(error, REFUSED_BY_RULES, "keeper.who_went_out", NULL);
    if (ending.resigned < 0 || ending.resigned > sheet->row.seats)
        return refuse(error, REFUSED_BY_RULES, "keeper.who_resigned", NULL);
    return !ending.resigned || score_sheet_can_stop(sheet) ||
           refuse(error, REFUSED_BY_RULES, "keeper.no_resigning", NULL);
}

static Id enter_result(WriteTx *tx, const ScoreSheet *sheet, SheetEnding ending, GError **error)
{
    const Play *now = sheet->move_list->now;
    Status status = play_status(now);
    g_autofree char *day = day_of(tx->club, tx->db, tx->member, sheet->row.started);
    TableResult result = {now->kind->name,
                          day,
                          status.seats,
                          .variant = variant_of(now->kind, sheet->row.options),
                          .resigned = (int)ending.resigned,
                          .agreed = !ending.resigned && score_sheet_can_stop(sheet),
                          .if_same = SAME_IS_ADDED};
    for (int i = 0; i < status.seats; i++) {
        result.members[i] = sheet->row.seat[i].member;
        result.scores[i] = status.score[i];
    }
    if (ending.went_out)
        result.scores[ending.went_out - 1] += score_sheet_bonus(now->kind);
    return club_table_result_enter(tx, &result, error);
}

Id club_score_sheet_save(WriteTx *tx, Id id, gint64 turn, SheetEnding ending, GError **error)
{
    g_autoptr(ScoreSheet) sheet = score_sheet_load(tx->db, id, tx->member, error);
    if (!sheet || !check_turn(sheet, turn, error))
        return 0;
    if (sheet->row.table_result)
        return sheet->row.table_result;
    if (!sheet->move_list->events->len)
        return refuse(error, REFUSED_BY_RULES, "keeper.empty", NULL);
    Id table_result =
        check_ending(sheet, ending, error) ? enter_result(tx, sheet, ending, error) : 0;
    if (table_result)
        db_score_sheet_set_saved(tx->db, id, table_result);
    return table_result;
}

bool club_score_sheet_discard(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(ScoreSheet) sheet = open_sheet(tx, id, error);
    if (!sheet)
        return false;
    if (!score_sheet_may_be_discarded_by(tx->db, sheet, tx->member))
        return refuse(error, REFUSED_FORBIDDEN, "keeper.not_the_keeper", NULL);
    db_score_sheet_remove(tx->db, id);
    return true;
}
