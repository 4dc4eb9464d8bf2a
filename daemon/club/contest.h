/* What happens to invitations, matches and tournaments when a game ends or a member leaves. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/result.h"

/* Call it for any game, once its seats' places are stored: when it has ended, was voided or was
 * corrected. It may start games. Calling it again changes nothing. */
bool club_contest_game_settled(WriteTx *tx, const GameRow *game, GError **error);

/* The same for a result without a game, such as one at a tournament's table. */
bool club_contest_result_corrected(WriteTx *tx, const Result *result, GError **error);

/* Takes a member out of every invitation, offer, match and tournament. Their tournament games end.
 * Call it before ending their other games, or a match would start its next one. */
bool club_contests_withdraw_member(WriteTx *tx, Id member, GError **error);
