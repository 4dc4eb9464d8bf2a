/* Leaving moves in advance, and finding the one to play. daemon/model/advance.h says what a line
 * is. `game` comes from club_own_game, and `turn` is the turn that the player saw. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

/* Checks lists of typed moves, and returns them as lines. It stores nothing. */
json_t *club_advance_moves_read(WriteTx *tx, const Game *game, int turn, const json_t *typed,
                                GError **error);

/* Replaces all the actor's lines by these lists of typed moves. An empty list removes them. */
bool club_advance_moves_set(WriteTx *tx, const Game *game, int turn, const json_t *typed,
                            GError **error);

/* For the player on turn: plays `move`, and leaves lines that start after it. They are in place
 * before the opponent's own answer is looked for, so both players' lines can meet. */
bool club_advance_moves_after(WriteTx *tx, Game *game, int turn, const char *move,
                              const json_t *typed, GError **error);

/* Adds lines. An earlier line goes if a new one continues it, or answers a position differently. */
bool club_advance_moves_add(WriteTx *tx, const Game *game, int turn, const json_t *typed,
                            GError **error);

/* Removes the line with exactly these canonical moves, if it is there. */
bool club_advance_moves_remove(WriteTx *tx, const Game *game, int turn, const json_t *line,
                               GError **error);

/* To be called after every event. Brings each player's lines up to the present turn, and drops
 * those that the game has left. Returns whether the seat on turn has a legal answer, which the
 * caller must then play. */
bool club_advance_moves_next(WriteTx *tx, const Game *game, Move *answer);
