/* The round robin: everyone in a group plays everyone else, and all games start at once. */
#pragma once

#include "engine/contest/tournament.h"

int round_robin_rounds(int players, bool twice);

/* Pairs by the Berger tables. Ranks by points, then Sonneborn-Berger, then wins. A bye is no
 * pairing here, and scores nothing. */
bool round_robin_pair_round(const GroupState *group, int round, GArray *pairings);
void round_robin_rank(const GroupState *group, Tally *tallies);

/* The fewest groups of at most `size` that hold the players. */
int round_robin_groups(int players, int size);

/* The group, from 1, of the player with this rank by rating. Players are dealt in snake order, so
 * that the groups are about as strong and their winners meet as equals. */
int round_robin_group_of(int rank, int groups);

/* Whether withdrawing now strikes a player from the standings. */
bool round_robin_strikes(int finished, int games);
