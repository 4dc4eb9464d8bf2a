/* A game that is yet to be played: the choices on its form, and the chosen terms in words. */
#pragma once

#include "daemon/model/plan.h"
#include "daemon/store/read_tx.h"

/* For parts/plan.html, with what `plan` holds chosen. Its kind must exist. */
json_t *query_plan_choices(ReadTx *tx, const GamePlan *plan);

/* Adds {kind, options, clock}, and the same in words as {title, choices, clock_words}. They name
 * the version of the rules only if it is an older one. It returns
 * `shown`. */
json_t *with_terms(json_t *shown, const GameTerms *terms);

/* What with_terms gives for a checked plan. */
json_t *query_plan_terms(ReadTx *tx, const GamePlan *plan);
