/* Listing legal turns, for bots and for the list of moves. Nothing here allocates.
 *
 * A bot searches by qwirkle_sample, these walks and qwirkle_play (state.h), which takes a turn and
 * its points as they are given here. Games with open hands have no list. */
#pragma once

#include "engine/qwirkle/state.h"

/* `points` are the rows' points, without the bonus for finishing (see turn_finishes). The turn is
 * valid only during the call. False stops the walk, which then returns false too. */
typedef bool (*TurnVisitor)(const Turn *turn, int points, void *data);

/* Every legal placement of these tiles, once. Openings run to the right from 0,0. */
bool qwirkle_each_placement(const Table *table, TileSet held, TurnVisitor visit, void *data);

/* A placement with the most points, which it returns; 0 if nothing fits. This is faster
 * than a walk over all of them. */
int qwirkle_best_placement(const Table *table, TileSet held, Turn *best);

/* Every legal turn once: the placements, then the swaps, or else the pass. */
bool qwirkle_each_turn(const Common *common, const Hand *hand, TurnVisitor visit, void *data);
