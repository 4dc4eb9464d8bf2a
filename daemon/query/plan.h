/* A game that is yet to be played: what can be chosen, and what was, in words. */
#pragma once

#include "daemon/model/plan.h"
#include "daemon/store/read_tx.h"

/* For parts/plan.html, with what `plan` holds chosen. Its kind must exist. */
json_t *query_plan_choices(ReadTx *tx, const GamePlan *plan);

/* [{name, title}] */
json_t *query_game_kinds(void);

/* Adds {title, choices, clock_words} to an object with {kind, options, clock}. */
void plan_add_words(json_t *planned);
