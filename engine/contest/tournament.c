#include "engine/contest/tournament.h"

#include "engine/contest/round_robin.h"

const TournamentFormat TOURNAMENT_FORMATS[] = {
    [FORMAT_ROUND_ROBIN] = {round_robin_pair_round, round_robin_rank},
};
