/* The club's running games, for those who want to watch one. */
#pragma once

#include "daemon/store/read_tx.h"

/* Their summaries (see game_summary_complete), the newest first, from below the id `before` unless
 * that is 0. */
json_t *query_running_games(ReadTx *tx, Id before, int most, GError **error);
