/* The clock of one game, and what an organiser may do to the clocks. */
#pragma once

#include "daemon/model/clock.h"
#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "db/mail.h"

/* Charges the seat that `game` still has on turn, if any, and starts the clock of `seat`. */
void club_clock_switch(WriteTx *tx, const GameRow *game, int seat);

/* For a game that ends. Where this is not called, the timer finds out and does it. */
void club_clock_end(WriteTx *tx, Id game);

/* Refuses what the seat on turn sent after its deadline, even if the timeout is yet to come. It is
 * in time if the extra day for an open question is yet to come instead. */
bool club_check_in_time(WriteTx *tx, const GameRow *game, int seat, GError **error);

/* Notes that `mail` asks the player on turn to confirm a move, or with 0 that they said no. A
 * question that first comes up after the deadline is not noted. */
void club_set_question(WriteTx *tx, const GameRow *game, Id mail);

/* The mail with this turn's open question, or NULL. A game without a clock keeps none. */
Mail *club_open_question(WriteTx *tx, Id game);

/* The actor gives the player on turn more time. `turn` is the turn that they mean. */
bool club_give_time(WriteTx *tx, const Game *game, int turn, GError **error);

/* A game's reminder, and then its timeout. */
bool club_clock_timer(WriteTx *tx, Id id, GError **error);

/* Adds to a member's clock in one game. Without a member it is the player on turn, and without a
 * game it is each of the member's running games. */
bool club_extend(WriteTx *tx, Id game, Id member, gint64 seconds, const char *reason,
                 GError **error);

/* Stops every clock, or starts them again. Asking for what is so already changes nothing. */
bool club_pause(WriteTx *tx, bool paused, const char *reason, GError **error);
