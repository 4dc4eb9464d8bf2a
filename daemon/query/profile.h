/* Members as the others see them: their ratings and results, and never an address. */
#pragma once

#include "daemon/store/read_tx.h"

/* {members: [{name, me}], lists: [{title, rated: [{place, name, me, rating, deviation, games}]}]}
 * of the people who are members now, with a list for each game. */
json_t *query_rating_lists(ReadTx *tx, GError **error);

/* {name, mine, bot, active, ratings: [{title, rating, deviation, games, history}], rungs,
 * titles, records, results}. Ratings are whole numbers, and only of games that were rated. */
json_t *query_profile(ReadTx *tx, const char *name, GError **error);

/* For the JSON API; docs/programs/contests.md describes them. */
json_t *query_profile_for_api(ReadTx *tx, const char *name, GError **error);
json_t *query_profiles_for_api(ReadTx *tx, GError **error);
