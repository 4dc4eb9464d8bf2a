/* What happened in a period, for the monthly mail. A period includes `from` but not `until`, and
 * void results don't count. */
#pragma once

#include "db/db.h"

#define MONTHLY_NOTE "monthly mail" /* it exists while the club sends one */

int db_period_result_count(Db *db, Time from, Time until);

/* The ids of the newest results in which a member played, and in which they did not. */
GArray *db_period_results_of(Db *db, Time from, Time until, Id member, int most);
GArray *db_period_results_without(Db *db, Time from, Time until, Id member, int most);

/* {played, won} of one member. A shared first place is not a win. */
json_t *db_period_tally(Db *db, Time from, Time until, Id member);

/* The ids of the tournaments that finished. */
GArray *db_period_tournaments(Db *db, Time from, Time until);

/* [{name, season_ends}] of the open ladders whose season ends. */
json_t *db_period_season_ends(Db *db, Time from, Time until);
