/* With the bag empty and two players left, the unseen tiles are the other's hand. */
#pragma once

#include "engine/qwirkle/candidates.h"

bool qwirkle_ending_is_known(const Common *common);

/* Searches the candidates ever deeper, until it has seen every line to its end or the budget is
 * used up; where it stops short, both play on greedily. Then the best comes first, with the final
 * lead as its worth. The others' worths are only upper bounds, unless `value_all`. True if the
 * worths are exact. */
bool qwirkle_solve_ending(const QwirkleView *view, Candidate *candidates, int count, bool value_all,
                          long budget);
