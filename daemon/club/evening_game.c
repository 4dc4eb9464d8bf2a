#include "daemon/club/evening_game.h"

#include "daemon/club/evening.h"
#include "daemon/model/day.h"
#include "daemon/model/evening.h"

/* How long after the pairing an equal result is taken for the same game. */
enum { SAME_GAME_WITHIN = 2 * DAY };

static BoardResult by_seats_of(const Board *board, const TableResultRow *row)
{
    int first = row->seat[0].member == board->member[0] ? 0 : 1;
    if (row->resigned)
        return (BoardResult){.winner = row->resigned - 1 == first ? 2 : 1};
    return (BoardResult){.has_scores = true,
                         .score = {row->seat[first].score, row->seat[!first].score}};
}

static int compare(int a, int b)
{
    return (a > b) - (a < b);
}

/* Without scores only the winner can be compared. That is enough only for someone who can answer
 * that it was another game. */
static bool has_result(const Board *board, const BoardResult *entered, IfSame if_same)
{
    if (board_outcome(board) != OUTCOME_PLAYED)
        return false;
    if (board->has_scores && entered->has_scores)
        return board->score[0] == entered->score[0] && board->score[1] == entered->score[1];
    int lead = entered->has_scores ? compare(entered->score[0], entered->score[1])
                                   : compare(2 - entered->winner, entered->winner - 1);
    return if_same == SAME_IS_REFUSED && lead == compare(board->place[1], board->place[0]);
}

static bool enter(WriteTx *tx, Id evening, Board *board, const TableResultRow *row, Id *result,
                  GError **error)
{
    if (row->ladder || !(board_has(board, tx->member) || write_needs_organiser(tx, NULL)))
        return refuse(error, REFUSED_BY_RULES,
                      row->ladder ? "evening.not_for_ladder" : "evening.not_your_table", "{s:I}",
                      "evening", (json_int_t)evening);
    BoardResult entered = by_seats_of(board, row);
    if (!club_evening_enter(tx, evening, board->id, &entered, error))
        return false;
    *result = db_board(tx->db, board->id, board) ? board->result : 0;
    return true;
}

bool club_evening_game_take(WriteTx *tx, const TableResultRow *row, IfSame if_same, Id *result,
                            GError **error)
{
    if (row->seats != 2 || if_same == SAME_IS_ANOTHER_GAME)
        return true;
    json_auto_t *found =
        db_evening_boards_between(tx->db, row->kind, row->seat[0].member, row->seat[1].member,
                                  row->played - SAME_GAME_WITHIN);
    EACH_ITEM(each, found) {
        Board board;
        if (!db_board(tx->db, field_int(each, "board"), &board))
            continue;
        g_autofree char *paired = day_of(tx->club, tx->db, tx->member, board.paired);
        if (strcmp(row->day, paired) < 0)
            continue;
        Id evening = field_int(each, "evening");
        if (field_int(each, "open") && board_outcome(&board) == OUTCOME_WAITING)
            return enter(tx, evening, &board, row, result, error);
        BoardResult entered = by_seats_of(&board, row);
        if (has_result(&board, &entered, if_same))
            return refuse(error, REFUSED_TOO_LATE, "evening.counts_already", "{s:I}", "evening",
                          (json_int_t)evening);
    }
    return true;
}
