/* Results from a real table, for members. */
#pragma once

#include "daemon/store/read_tx.h"

/* What table_result_for_page gives, and {can_confirm, mine (the asker entered it), opponents}. */
json_t *query_table_result(ReadTx *tx, Id id, GError **error);

/* Those that wait and that the asker entered or could confirm, oldest first. */
json_t *query_table_results_waiting(ReadTx *tx);

/* For the form: {games, members (names), today}. */
json_t *query_table_result_choices(ReadTx *tx);

/* query_table_result's object as the API gives it. */
json_t *table_result_for_api(const json_t *shown);

/* Whether {kind, variant, date, seats: [{member, score}]} has been entered before, and entering it
 * would not just confirm that. */
bool query_table_result_repeats(ReadTx *tx, const json_t *entry);

/* Those of db_ladders that the asker is on, and that take table results. */
json_t *query_table_result_ladders(ReadTx *tx);
