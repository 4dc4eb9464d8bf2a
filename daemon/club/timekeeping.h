/* What an organiser may do to the clocks. Each deed goes into the journal with its reason. */
#pragma once

#include "daemon/store/write_tx.h"

/* Adds to a member's clock in one game. Without a member it is the player on turn, and without a
 * game it is each of the member's running games. */
bool club_extend(WriteTx *tx, Id game, Id member, gint64 seconds, const char *reason,
                 GError **error);

/* As club_book_leave, but beside the member's own days. */
bool club_grant_leave(WriteTx *tx, Id member, const char *date, gint64 days, const char *reason,
                      GError **error);

/* Stops every clock, or starts them again. Asking for what is so already changes nothing. */
bool club_pause(WriteTx *tx, bool paused, const char *reason, GError **error);
