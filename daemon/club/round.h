/* A tournament's rounds. By post each starts when the one before has ended. At tables an organiser
 * pairs each, and daemon/club/board.h takes the results. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/tournament.h"

/* For organisers, at tables. Pairs the next round once every board has a result. `absent` is an
 * array of Id, or NULL: those entrants sit the round out, or forfeit in a round robin or knock-out.
 * It starts a tournament that has not started. */
bool club_round_pair(WriteTx *tx, Id id, const GArray *absent, GError **error);

/* For organisers, at tables. Takes back the last round's pairings if none of its games has a
 * result, so that it can be paired again after a late arrival or a correction. */
bool club_round_undo(WriteTx *tx, Id id, GError **error);

/* The rest is for daemon/club/tournament.c. */

/* Starts the games of all rounds of a round robin by post. */
bool rounds_start_all(WriteTx *tx, const Tournament *tournament, int group, GError **error);

/* For a tournament that is played round by round. Pairs the replays that are due, and by post the
 * next round. Sets `over` if nothing is left to play. */
bool rounds_go_on(WriteTx *tx, const Tournament *tournament, bool *over, GError **error);

/* Those who have withdrawn forfeit the boards that wait for them at a table. */
void rounds_forfeit_withdrawn(WriteTx *tx, const Tournament *tournament);
