/* Qwirkle's best bot, and the review of a move by its method. */
#pragma once

#include "engine/qwirkle/features.h"

Move qwirkle_choose_master(const View *view, Rng *rng, long budget);

bool qwirkle_review(const View *before, const Move *made, Advice *advice);

/* Lists up to `most` turns of the seat on turn, sorted by their points and the fitted worth of what
 * they leave. Returns their number. Here `worth` is in WEIGHT_UNIT. */
int qwirkle_rank_by_weights(const Common *common, const Hand *hand, const Weights *weights,
                            Candidate *best, int most);
