/* The result of a tournament's board at a real table. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/board.h"

/* One of three: who forfeits; the scores, of which the higher wins; or only who won. */
typedef struct {
    int forfeit; /* FORFEIT_FIRST, FORFEIT_SECOND, FORFEIT_BOTH or 0 */
    bool has_scores;
    int score[2];
    int winner; /* a seat, or 0 for a draw */
} BoardResult;

/* A player of the board or an organiser enters a result, which counts and is rated at once. Only an
 * organiser changes one, also after the end. Entering the same again changes nothing. */
bool club_board_enter(WriteTx *tx, Id id, const BoardResult *entered, GError **error);
