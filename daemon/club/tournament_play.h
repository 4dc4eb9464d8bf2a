/* A tournament from its start, through its groups and final, to its end. */
#pragma once

#include "daemon/store/write_tx.h"

/* For organisers. Closes the sign-up and starts all games of every group. */
bool club_tournament_start(WriteTx *tx, Id id, GError **error);

/* Once no game is running: starts the final, or ends it. A final that has started stands. After the
 * end, it announces the winners again if a correction has changed them. */
bool club_tournament_go_on(WriteTx *tx, Id id, GError **error);

/* db_tournament, or a refusal. */
json_t *tournament_find(WriteTx *tx, Id id, GError **error);

/* Puts an organiser's deed in the journal. `member` may be 0. */
void tournament_log(WriteTx *tx, const json_t *tournament, const char *deed, Id member);
