/* What the monthly mail says, apart from the standings. */
#pragma once

#include "daemon/store/read_tx.h"

bool query_sends_monthly(ReadTx *tx);

/* For the asker, about the month before the one in which `at` falls: {month (a phrase), year,
 * finished (a count), tally, own_results, results, champions, records (those set in that month)}.
 * With it comes what lies ahead now: {signups, season_ends, anything_coming}. */
json_t *query_month(ReadTx *tx, Time at);
