/* Tournaments, for whoever may browse the club. */
#pragma once

#include "daemon/store/read_tx.h"

/* {id, name, twice, status, starts, ended, groups, has_final, group_size, players (their number),
 * staying (the entrants who have not withdrawn), entered, winner_names}, what with_terms adds, and
 * {outsiders (whom an organiser could enter), tables}. A table is a group for
 * parts/cross-table.html; the final comes first. */
json_t *query_tournament(ReadTx *tx, Id id, GError **error);

/* The same without the last two, newest first. See db_tournaments. */
json_t *query_tournaments(ReadTx *tx, const char *status, Id before, int most);

/* query_tournament for any asker. The caller decides what they may see of it. */
json_t *query_tournament_unguarded(ReadTx *tx, Id id, GError **error);

/* An object of query_tournament or query_tournaments, as the API gives it. */
json_t *tournament_summary(const json_t *tournament);

/* {leaving, leavers, withdrawal} for a tournament's page. `leaving` is {name, running, struck}:
 * what withdrawing now would do to the asker. An organiser gets that for each player as `leavers`.
 * `withdrawal` is the decision by which the asker withdrew. What doesn't apply is null or empty. */
json_t *query_withdrawals(ReadTx *tx, Id id);
