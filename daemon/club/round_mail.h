/* What the players of a tournament by post are told as its rounds go by. At tables they are in the
 * room, and these do nothing. */
#pragma once

#include "daemon/model/tournament.h"
#include "daemon/store/write_tx.h"

/* For a board that has just been paired: who the opponent is, or why there is no game. */
void round_mail_board(WriteTx *tx, const Tournament *tournament, const Board *board, bool replay);

/* Tells those who have just lost a knock-out's tie, and those whom a correction has put back in. */
void round_mail_knocked_out(WriteTx *tx, const Tournament *tournament, const Group *group);
