/* A tournament's rounds, its bracket, and how each player's figures came about. */
#pragma once

#include "daemon/store/read_tx.h"

/* Whose tie-breaks or Keizer score are explained. */
typedef enum { SUMS_NONE, SUMS_OWN, SUMS_ALL } Sums;

/* What query_tournament gives, with lists that are empty where they don't apply:
 *
 *     pairings  the rounds, the newest first: {round, round_name, boards, byes, absent}
 *     bracket   a knock-out's rounds, the first first: {round, round_name, ties}
 *     sums      {name, me, terms} and tournament_figures, in the order of the standings */
json_t *query_standings(ReadTx *tx, Id id, Sums sums, GError **error);

/* The object of query_standings, as the API gives it. */
json_t *standings_summary(const json_t *standings);
