/* Following one's games: whether this one has changed, and which one is next. */
#pragma once

#include "daemon/query/game_view.h"

/* Text that differs whenever the asker's page of the game would. It replays nothing. */
char *query_pulse(ReadTx *tx, Id id, GError **error);
char *game_view_pulse(const GameView *game_view);

/* The game to show after a move in `played`: the one that has waited longest for the asker, but
 * `played` itself if it is over, if they are on turn there again or if no other waits. */
Id query_next_game(ReadTx *tx, Id played);

/* The asker's last move in a game: {id, title, opponents, name, points}, or NULL. */
json_t *query_last_own_move(ReadTx *tx, Id game);
