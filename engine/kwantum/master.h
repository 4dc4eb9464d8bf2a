/* Master's search: deep along the moves that the evaluation likes, and shallow along the rest. */
#pragma once

#include "engine/kwantum/evaluation.h"

typedef struct {
    Action action;
    int lead;        /* the mover's, in LEAD_POINTs, at the deepest search that got to this move */
    int lead_before; /* the same, one move less deep */
} Candidate;

typedef struct {
    const Weights *weights;
    long budget;    /* in positions; however small, each candidate is looked at once */
    int win_bonus;  /* in points: what a won game is worth on top of its lead */
    bool value_all; /* else only the best move's lead is right, and the others' are upper bounds */
} Thinking;

/* Puts the best first. Of equals, the one that came first stays first. */
void kwantum_rank(const Position *position, Candidate *candidates, int count, Thinking thinking);

/* The best of all legal moves, of which there must be one. Equals are decided by lot. */
Candidate kwantum_best(const Position *position, Rng *rng, Thinking thinking);
