/* Results from a real table, for members. */
#pragma once

#include "daemon/core/reading.h"

/* What db_claim gives, claim_add_words, and {can_confirm, mine (the asker entered it), opponents}.
 */
json_t *query_table_result(Reading *reading, Id id, GError **error);

/* Those that wait and that the asker entered or could confirm, oldest first. */
json_t *query_table_results_waiting(Reading *reading);

/* For the form: {games, members (names), today}. */
json_t *query_table_result_choices(Reading *reading);

/* query_table_result's object as the API gives it. */
json_t *table_result_summary(const json_t *claim);
