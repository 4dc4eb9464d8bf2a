/* A match, for whoever may browse the club. */
#pragma once

#include "daemon/store/read_tx.h"

/* What db_match and plan_add_words give, and {first_points, second_points, winner, quitter,
 * can_give_up}; each game also has {first_name, second_name, winner}. */
json_t *query_match(ReadTx *tx, Id id, GError **error);

/* That object as the API gives it. */
json_t *match_summary(const json_t *match);
