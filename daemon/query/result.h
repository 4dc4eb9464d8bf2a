/* A game or a result as an organiser sees it before voiding or awarding it. It is read from the
 * stored summaries, with no position at all, so it can't show a hand. */
#pragma once

#include "daemon/store/read_tx.h"

/* Both give a summary (db/game.h or db/result.h) as game_summary_complete leaves it for a
 * bystander, with {game (its id or null), players (the seats), why_unrated, journal}. */
json_t *query_game_to_rule(ReadTx *tx, Id id, GError **error);
json_t *query_result_to_rule(ReadTx *tx, Id id, GError **error);
