/* Qwirkle's bots. */
#pragma once

#include "engine/qwirkle/state.h"

extern const Bot QWIRKLE_BOTS[];

/* The turn with the most points, the bonus for finishing counted. If nothing fits, it swaps all
 * that it can, or passes. Returns the points as qwirkle_play takes them. */
int qwirkle_greedy_turn(const Common *common, const Hand *hand, Turn *turn);

bool qwirkle_review(const View *before, const Move *made, Advice *advice);
