#include "engine/contest/round_robin.h"

/* All but the last number stand in a circle, which turns half way each round. The last number,
 * which is the bye if the players are odd, meets whoever is at the pivot. */
static Pairing berger(int numbers, int round, int board)
{
    int circle = numbers - 1, pivot = round * (numbers / 2) % circle;
    if (board)
        return (Pairing){round + 1, (pivot + board) % circle + 1,
                         (pivot - board + circle) % circle + 1};
    return round % 2 ? (Pairing){round + 1, numbers, pivot + 1}
                     : (Pairing){round + 1, pivot + 1, numbers};
}

int round_robin_rounds(int players, bool twice)
{
    return (players + players % 2 - 1) * (twice ? 2 : 1);
}

bool round_robin_pair_round(const GroupState *group, int round, GArray *pairings)
{
    int numbers = group->players + group->players % 2, cycle = numbers - 1;
    if (round > round_robin_rounds(group->players, group->twice))
        return false;
    for (int board = 0; board < numbers / 2; board++) {
        Pairing pairing = berger(numbers, (round - 1) % cycle, board);
        if (round > cycle)
            pairing = (Pairing){round, pairing.second, pairing.first};
        if (MAX(pairing.first, pairing.second) <= group->players)
            g_array_append_val(pairings, pairing);
    }
    return true;
}

int round_robin_groups(int players, int size)
{
    return (players + size - 1) / size;
}

int round_robin_group_of(int rank, int groups)
{
    int step = (rank - 1) % (2 * groups);
    return step < groups ? step + 1 : 2 * groups - step;
}

bool round_robin_strikes(int finished, int games)
{
    return 2 * finished < games;
}

typedef void (*Count)(Tally *player, const Tally *opponent, int halves);

static void count_points(Tally *player, const Tally *opponent, int halves)
{
    player->played++;
    player->wins += halves == 2;
    player->halves += halves;
}

static void count_tiebreak(Tally *player, const Tally *opponent, int halves)
{
    player->quarters += halves * opponent->halves;
}

static void count_games(const GroupState *group, Tally *tallies, Count count)
{
    for (size_t i = 0; i < group->games; i++) {
        const Outcome *game = &group->outcomes[i];
        if (game->kind != OUTCOME_PLAYED && game->kind != OUTCOME_FORFEIT)
            continue;
        Tally *first = &tallies[game->first - 1], *second = &tallies[game->second - 1];
        if (first->struck || second->struck)
            continue;
        count(first, second, game->first_halves);
        count(second, first, 2 - game->first_halves);
    }
}

static bool is_ahead(const Tally *a, const Tally *b)
{
    if (a->halves != b->halves)
        return a->halves > b->halves;
    return a->quarters != b->quarters ? a->quarters > b->quarters : a->wins > b->wins;
}

void round_robin_rank(const GroupState *group, Tally *tallies)
{
    count_games(group, tallies, count_points);
    count_games(group, tallies, count_tiebreak);
    tallies_place(tallies, group->players, is_ahead);
}
