/* An organiser's say over a result. It is logged and mailed to the players with its reason, keeps
 * the end time of what had ended, and replays what followed. Saying the same again does nothing. */
#pragma once

#include "daemon/store/write_tx.h"

enum { LONGEST_REASON = 500 };

/* A set of seats, of which several share first place. */
#define WINNER(seat) (1U << ((seat)-1))

/* For a running or a finished game. */
bool club_void_game(WriteTx *tx, Id game, const char *reason, GError **error);
bool club_award_game(WriteTx *tx, Id game, unsigned winners, const char *reason, GError **error);

/* For any result, with or without a game. */
bool club_void_result(WriteTx *tx, Id result, const char *reason, GError **error);
bool club_award_result(WriteTx *tx, Id result, unsigned winners, const char *reason,
                       GError **error);

/* The reason as one tidy line, or NULL if it is missing or too long or the actor is no organiser.
 */
char *organiser_reason(WriteTx *tx, const char *typed, GError **error);
