/* Voiding or awarding a result, for organisers. A ruling goes into the journal and is mailed to the
 * players with its reason. It keeps the time of ending, and works out ratings and contests again
 * from there. Repeating it changes nothing. */
#pragma once

#include "daemon/store/write_tx.h"

/* A set of seats, of which several share first place. */
#define WINNER(seat) (1U << ((seat)-1))

/* For a running or a finished game. */
bool club_void_game(WriteTx *tx, Id game, const char *reason, GError **error);
bool club_award_game(WriteTx *tx, Id game, unsigned winners, const char *reason, GError **error);

/* For any result, with or without a game. */
bool club_void_result(WriteTx *tx, Id result, const char *reason, GError **error);
bool club_award_result(WriteTx *tx, Id result, unsigned winners, const char *reason,
                       GError **error);

/* For a line of an imported list, and the only ruling that moves its time. `day` is in the club's
 * zone, and NULL keeps it. `scores` is an array of integers by seat, and NULL or an empty one keeps
 * them. Places follow scores that have changed. A void result stays void. */
bool club_amend_result(WriteTx *tx, Id id, const char *day, const json_t *scores,
                       const char *reason, GError **error);
