/* Tournaments, for whoever may browse the club. */
#pragma once

#include "daemon/store/read_tx.h"

/* What db_tournament and plan_add_words give, and {entered, shared, players (their number),
 * group_size, staying (the entrants who have not withdrawn), outsiders (names that an organiser
 * could enter), tables}. A table is a pool (daemon/model/tournament.h), the final first, whose
 * players have {me, cells: [{self, opponent, games: [{id, outcome}]}]} and whose games have
 * {first_name, second_name}. An outcome is "won", "drawn", "lost", "playing" or "uncounted". */
json_t *query_tournament(ReadTx *tx, Id id, GError **error);

/* The same without the last two, newest first. See db_tournaments. */
json_t *query_tournaments(ReadTx *tx, const char *status, Id before, int most);

/* An object of query_tournament or query_tournaments, as the API gives it. */
json_t *tournament_summary(const json_t *tournament);
