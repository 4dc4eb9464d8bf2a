/* Keizer: a season for whoever turns up. Each place in the list has a value, a win earns the
 * opponent's, and after each round all earlier rounds are valued anew. The rules are in
 * docs/members/formats.md. */
#pragma once

#include "engine/contest/tournament.h"

enum { KEIZER_PAID_ABSENCES = 5, KEIZER_ROUNDS_APART = 2 };

bool keizer_pair_round(const GroupState *group, int round, GArray *pairings);

/* The places are those of the list, so none is shared. */
void keizer_rank(const GroupState *group, Tally *tallies);
void keizer_explain(const GroupState *group, GArray *terms);

/* The sum that follows each round. It sets every tally's `sixths` from the outcomes of the rounds
 * up to `round` and the tallies' `value`. `terms` may be NULL. */
void keizer_score(const GroupState *group, int round, Tally *tallies, GArray *terms);
