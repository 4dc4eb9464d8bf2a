/* The clock of one game. Its timer, timers/clock.c, may fire early: it then sets itself again. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/game.h"

/* Charges the seat that `game` still has on turn, if any, and starts the clock of `seat`. */
void club_clock_switch(Act *act, const GameRow *game, int seat);

/* For a game that ends. Where this is not called, the timer finds out and does it. */
void club_clock_end(Act *act, Id game);

/* Refuses what the seat on turn sent after its deadline, even if the timeout is yet to come. */
bool club_check_in_time(Act *act, const GameRow *game, int seat, GError **error);

/* The actor gives the player on turn more time. `turn` is the turn that they mean. */
bool club_give_time(Act *act, const Game *game, int turn, GError **error);

/* Adds to a seat's present or next turn, and tells its player if they are on turn. False if the
 * game has no running clock. The caller has settled that the actor may. */
bool club_clock_add(Act *act, const Game *game, int seat, gint64 seconds);
