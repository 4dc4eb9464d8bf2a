#include "daemon/club/board.h"

#include "daemon/club/decision.h"
#include "daemon/club/desk.h"
#include "daemon/club/game.h"
#include "daemon/club/result.h"
#include "daemon/club/table_result.h"
#include "daemon/club/tournament.h"
#include "daemon/model/tournament.h"

static bool check_entry(const BoardResult *entered, GError **error)
{
    for (int i = 0; i < 2 && entered->has_scores; i++)
        if (entered->score[i] < -HIGHEST_TABLE_SCORE || entered->score[i] > HIGHEST_TABLE_SCORE)
            return refuse(error, REFUSED_BY_RULES, "table.score_range", "{s:i}", "most",
                          HIGHEST_TABLE_SCORE);
    return (entered->winner >= 0 && entered->winner <= 2 && entered->forfeit >= 0 &&
            entered->forfeit <= FORFEIT_BOTH) ||
           refuse(error, REFUSED_BY_RULES, "result.winners", NULL);
}

/* `seat` is 0 or 1. */
static int place_of(const BoardResult *entered, int seat)
{
    if (entered->has_scores)
        return 1 + (entered->score[!seat] > entered->score[seat]);
    return entered->winner && entered->winner != seat + 1 ? 2 : 1;
}

static bool stands_already(const Board *board, const BoardResult *entered)
{
    if (entered->forfeit)
        return !board->place[0] && board->forfeit == entered->forfeit;
    for (int i = 0; i < 2; i++)
        if (board->place[i] != place_of(entered, i) ||
            (entered->has_scores && (!board->has_scores || board->score[i] != entered->score[i])))
            return false;
    return true;
}

static void fill_seats(Result *result, const Board *board, const BoardResult *entered)
{
    result->no_scores = !entered->has_scores;
    for (int i = 0; i < 2; i++)
        result->seat[i] = (ResultSeat){
            board->member[i], entered->has_scores ? entered->score[i] : 0, place_of(entered, i)};
}

static Id add_result(WriteTx *tx, const Tournament *tournament, const Board *board,
                     const BoardResult *entered, GError **error)
{
    Result result = {.origin = ORIGIN_TABLE,
                     .kind = tournament->terms.kind,
                     .ended = tx->now,
                     .contest = CONTEST_TOURNAMENT,
                     .contest_id = tournament->id,
                     .bar = tournament_is_for_learning(tournament) ? UNRATED_LEARNING : RATED,
                     .seats = 2};
    fill_seats(&result, board, entered);
    return club_result_add(tx, &result, RATE_NOW, error);
}

/* A game that turns out to be a forfeit leaves a void result. */
static bool correct_result(WriteTx *tx, const Board *board, const BoardResult *entered,
                           GError **error)
{
    Result result;
    if (!db_result(tx->db, board->result, &result))
        return refuse(error, REFUSED_NOT_FOUND, "result.not_found", NULL);
    g_auto(Decision) decision =
        decision_begin(tx, (DecisionRow){DECISION_CORRECTION, .result = result.id});
    decision_watch_result(&decision, &result);
    club_unfile_result(tx, &result);
    Verdict verdict = {ENDING_VOID};
    if (!entered->forfeit) {
        fill_seats(&result, board, entered);
        verdict = (Verdict){ENDING_PLAYED, .place = {place_of(entered, 0), place_of(entered, 1)}};
    }
    if (!club_finish_again(tx, &result, NULL, &verdict, error))
        return false;
    decision_store(&decision);
    return true;
}

static bool store(WriteTx *tx, const Tournament *tournament, Board *board,
                  const BoardResult *entered, GError **error)
{
    bool corrects = board->result != 0;
    if (!corrects && !entered->forfeit) {
        board->result = add_result(tx, tournament, board, entered, error);
        if (!board->result)
            return false;
    }
    board->forfeit = entered->forfeit;
    db_board_update(tx->db, board);
    return corrects ? correct_result(tx, board, entered, error)
                    : club_tournament_go_on(tx, tournament->id, error);
}

bool club_board_enter(WriteTx *tx, Id id, const BoardResult *entered, GError **error)
{
    Board board;
    if (!db_board(tx->db, id, &board) || !board.member[1])
        return refuse(error, REFUSED_NOT_FOUND, "board.not_found", NULL);
    if (!board_has(&board, tx->member) && !write_needs_organiser(tx, error))
        return false;
    g_autoptr(Tournament) tournament = tournament_load(tx->db, board.tournament, error);
    if (!tournament || !check_entry(entered, error))
        return false;
    if (!tournament->at_tables)
        return refuse(error, REFUSED_BY_RULES, "round.by_post", NULL);
    if (tournament->status == TOURNAMENT_CANCELLED)
        return refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    if (stands_already(&board, entered))
        return true;
    if (board_outcome(&board) != OUTCOME_WAITING) {
        if (!write_needs_organiser(tx, NULL))
            return refuse(error, REFUSED_TOO_LATE, "board.has_result", NULL);
        club_journal(tx,
                     phrase("board.deed.corrected", "{s:s, s:i, s:i}", "tournament",
                            tournament->name, "round", board.round, "board", board.number),
                     0, "");
    }
    return store(tx, tournament, &board, entered, error);
}
