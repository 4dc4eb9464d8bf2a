#include "engine/contest/tournament.h"

#include "engine/contest/keizer.h"
#include "engine/contest/knockout.h"
#include "engine/contest/round_robin.h"
#include "engine/contest/swiss.h"

const TournamentFormat TOURNAMENT_FORMATS[] = {
    [FORMAT_ROUND_ROBIN] = {"round_robin", round_robin_rounds, round_robin_pair_round,
                            round_robin_rank, .all_play_all = true},
    [FORMAT_SWISS] = {"swiss", swiss_rounds, swiss_pair_round, swiss_rank, swiss_explain,
                      .open = true},
    [FORMAT_KNOCKOUT] = {"knockout", knockout_rounds, knockout_pair_round, knockout_rank,
                         .pair_replays = knockout_pair_replays},
    [FORMAT_KEIZER] = {"keizer", swiss_rounds, keizer_pair_round, keizer_rank, keizer_explain,
                       .open = true, .season = true},
};

const char *const OUTCOME_NAMES[] = {"played", "waiting", "forfeit", "double_forfeit",
                                     "void",   "bye",     "absent"};

bool format_named(const char *name, FormatKind *format)
{
    for (FormatKind kind = 0; kind < FORMAT_COUNT; kind++) {
        if (g_strcmp0(TOURNAMENT_FORMATS[kind].name, name) == 0) {
            *format = kind;
            return true;
        }
    }
    return false;
}

int outcome_halves(const Outcome *outcome, int player)
{
    if (outcome->kind == OUTCOME_PLAYED || outcome->kind == OUTCOME_FORFEIT)
        return player == outcome->first ? outcome->first_halves : 2 - outcome->first_halves;
    return outcome->kind == OUTCOME_BYE ? 2 : 0;
}

Presence group_presence(const GroupState *group, int player)
{
    return group->presence ? group->presence[player - 1] : PLAYER_PRESENT;
}

int group_last_round(const GroupState *group)
{
    return group->games ? group->outcomes[group->games - 1].round : 0;
}

static void count_points(Tally *tallies, const Outcome *outcome, int player)
{
    Tally *tally = &tallies[player - 1];
    int halves = outcome_halves(outcome, player);
    tally->halves += halves;
    tally->played += outcome->kind == OUTCOME_PLAYED;
    tally->wins += outcome->kind == OUTCOME_PLAYED && halves == 2;
}

void tallies_count_points(const GroupState *group, Tally *tallies)
{
    for (size_t i = 0; i < group->games; i++) {
        const Outcome *outcome = &group->outcomes[i];
        count_points(tallies, outcome, outcome->first);
        if (outcome->second)
            count_points(tallies, outcome, outcome->second);
    }
}

void tallies_place(Tally *tallies, int players, bool (*is_ahead)(const Tally *, const Tally *))
{
    for (int i = 0; i < players; i++) {
        tallies[i].place = !tallies[i].struck;
        for (int j = 0; j < players && !tallies[i].struck; j++)
            tallies[i].place += is_ahead(&tallies[j], &tallies[i]);
    }
}
