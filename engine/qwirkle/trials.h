/* Comparing turns by guessing the unseen tiles and playing on. */
#pragma once

#include "engine/qwirkle/candidates.h"

/* Plays on greedily to the end. Returns the number of turns. */
int qwirkle_play_out(QwirkleState *state);

/* A seat's points less the mean of the others that still play, as worth. */
int qwirkle_lead(const Common *common, int seat);

/* The best of `count` candidates for the viewer. The list is used up. */
Candidate qwirkle_best_by_trials(const QwirkleView *view, Candidate *candidates, int count,
                                 Rng *rng, long budget);

typedef struct {
    double mean, error; /* in points; `error` is the mean's standard error */
} Gain;

/* How much better the first candidate does than the second. */
Gain qwirkle_gain_by_trials(const QwirkleView *view, const Candidate pair[2], Rng *rng,
                            long budget);
