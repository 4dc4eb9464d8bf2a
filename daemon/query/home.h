/* A member's own games at a glance, and what they could join or should answer. */
#pragma once

#include "daemon/store/read_tx.h"

/* {mine, theirs, finished, invitations}: the games that wait for the asker, the most urgent first;
 * those that wait for others; the last that ended; and query_invitation's open ones. A running game
 * has query_clock's `clock`. Also {idle, away, paused, mail_paused, events}. */
json_t *query_home(ReadTx *tx);

/* Text that changes with the asker's running games and open invitations. It replays nothing. */
char *query_home_version(ReadTx *tx);

/* Adds to a stored summary (db/game.h) {title, opponents, winners, shared, won, my_turn,
 * waits_for}, and `me` to each seat. */
void game_summary_complete(json_t *summary, Id asker);
