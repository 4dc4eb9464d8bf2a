/* The search of strong and greedy: every move to the same depth. */
#pragma once

#include "engine/kwantum/rules.h"

typedef struct {
    long budget;      /* in positions */
    int win_bonus;    /* in points: what a won game is worth on top of its lead */
    bool points_only; /* loose pieces count for nothing */
} Effort;

/* The best of all legal moves, of which there must be one. */
Action kwantum_think(const Position *position, Rng *rng, Effort effort);
