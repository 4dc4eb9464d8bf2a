/* The scores in one row of a list of moves. */
#pragma once

#include "engine/game.h"

/* [{score, change}] by seat, for parts/score-cells.html. `change` is "+3", "−3" or null. */
json_t *score_cells(const Status *before, const Status *after);
