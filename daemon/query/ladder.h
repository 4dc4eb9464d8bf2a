/* Ladders, for pages and for programs. */
#pragma once

#include "daemon/store/read_tx.h"

/* What db_ladders gives, each with its game's `title`. */
json_t *query_ladders(ReadTx *tx, GError **error);

/* {id, name, closed, season_ends, season (its number), rules, mine (the asker's rung), rungs,
 * challenges, news, seasons}, and what with_terms adds. A rung is {name, rung, leaving, rested, me,
 * rest_ends, away_until, may_challenge, bar (a phrase that says why not)}. */
json_t *query_ladder(ReadTx *tx, Id id, GError **error);

/* The same as the JSON API has it; docs/programs/contests.md describes it. */
json_t *query_ladder_summary(ReadTx *tx, Id id, GError **error);

/* [{name, points: [[time, rung]]}] over the latest changes, for the asker and then from the top
 * down, `most` in all. Rung 0 is off the ladder. */
json_t *query_ladder_course(ReadTx *tx, Id id, int most);

/* Whether the asker may challenge this member now. */
bool query_may_challenge(ReadTx *tx, Id id, Id defender);
