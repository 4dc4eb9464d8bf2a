/* Swiss: each round pairs players with about equal points who have not met. The rules are in
 * docs/members/formats.md. They are simpler than FIDE's, and give other boards. */
#pragma once

#include "engine/contest/tournament.h"

/* Two more than a knock-out needs, but at most half the players: so many can always be paired. */
int swiss_rounds(int players, bool twice);

bool swiss_pair_round(const GroupState *group, int round, GArray *pairings);

/* Ranks by points, then Buchholz, then Sonneborn-Berger, then wins in played games. */
void swiss_rank(const GroupState *group, Tally *tallies);

/* A round that a player has no outcome in is explained as an absence. */
void swiss_explain(const GroupState *group, GArray *terms);
