#include "engine/contest/keizer.h"

#include "engine/contest/matching.h"
#include "engine/contest/seats.h"

static Term term_of(const Outcome *outcome, int player, const Tally *tallies, int *absences)
{
    int opponent = player == outcome->first ? outcome->second : outcome->first;
    Term term = {player,
                 outcome->round,
                 outcome->kind,
                 opponent,
                 outcome_halves(outcome, player),
                 tallies[(opponent ? opponent : player) - 1].value};
    if (outcome->kind == OUTCOME_ABSENT) {
        term.limited = ++absences[player - 1] > KEIZER_PAID_ABSENCES;
        term.earned = term.limited ? 0 : 2 * term.figure;
    } else {
        term.earned = (outcome->kind == OUTCOME_BYE ? 4 : 3 * term.halves) * term.figure;
    }
    return term;
}

void keizer_score(const GroupState *group, int round, Tally *tallies, GArray *terms)
{
    g_autofree int *absences = g_new0(int, group->players);
    for (int i = 0; i < group->players; i++)
        tallies[i].sixths = 6 * tallies[i].value;
    for (size_t i = 0; i < group->games && group->outcomes[i].round <= round; i++) {
        const Outcome *outcome = &group->outcomes[i];
        const int players[] = {outcome->first, outcome->second};
        for (int seat = 0; seat < 2 && players[seat]; seat++) {
            Term term = term_of(outcome, players[seat], tallies, absences);
            tallies[term.player - 1].sixths += term.earned;
            if (terms)
                g_array_append_val(terms, term);
        }
    }
}

/* Newcomers have the highest numbers, so this is how many had entered when the round began. */
static int entered_by(const GroupState *group, int round)
{
    int highest = 0;
    for (size_t i = 0; i < group->games && group->outcomes[i].round <= round; i++)
        highest = MAX(highest, MAX(group->outcomes[i].first, group->outcomes[i].second));
    return highest;
}

static int top_value(int players)
{
    return (3 * players + 1) / 2;
}

static int highest_score_first(const void *a, const void *b, void *data)
{
    const Tally *tallies = data;
    return tallies[*(const int *)b - 1].sixths - tallies[*(const int *)a - 1].sixths;
}

/* Makes the list of every round in turn, and returns the last as an array of int. Those who have
 * yet to enter have no value and no score, so they stay at the bottom. The sort is stable. */
static GArray *replay_lists(const GroupState *group, Tally *tallies)
{
    GArray *list = g_array_new(false, false, sizeof(int));
    for (int player = 1; player <= group->players; player++)
        g_array_append_val(list, player);
    int rounds = group_last_round(group);
    for (int round = MIN(rounds, 1); round <= rounds; round++) {
        int entered = round ? entered_by(group, round) : group->players;
        for (int i = 0; i < entered; i++)
            tallies[g_array_index(list, int, i) - 1].value = top_value(entered) - i;
        keizer_score(group, round, tallies, NULL);
        g_array_sort_with_data(list, highest_score_first, tallies);
    }
    return list;
}

void keizer_rank(const GroupState *group, Tally *tallies)
{
    tallies_count_points(group, tallies);
    g_autoptr(GArray) list = replay_lists(group, tallies);
    for (int i = 0; i < group->players; i++) {
        Tally *tally = &tallies[g_array_index(list, int, i) - 1];
        tally->place = i + 1;
        tally->next_value = top_value(group->players) - i;
    }
}

void keizer_explain(const GroupState *group, GArray *terms)
{
    g_autofree Tally *tallies = g_new0(Tally, group->players);
    keizer_rank(group, tallies);
    keizer_score(group, group_last_round(group), tallies, terms);
}

/* An array of int, the highest in the list first. */
static GArray *list_present(const GroupState *group)
{
    g_autofree Tally *tallies = g_new0(Tally, group->players);
    GArray *list = replay_lists(group, tallies);
    for (guint i = list->len; i-- > 0;)
        if (group_presence(group, g_array_index(list, int, i)) != PLAYER_PRESENT)
            g_array_remove_index(list, i);
    return list;
}

static int take_bye(const GroupState *group, GArray *list)
{
    g_autofree int *byes = g_new0(int, group->players + 1);
    for (size_t i = 0; i < group->games; i++)
        byes[group->outcomes[i].first] += group->outcomes[i].kind == OUTCOME_BYE;
    guint best = 0;
    for (guint i = 1; i < list->len; i++)
        if (byes[g_array_index(list, int, i)] <= byes[g_array_index(list, int, best)])
            best = i;
    int player = g_array_index(list, int, best);
    g_array_remove_index(list, best);
    return player;
}

/* Bars the games of as many of the last rounds as leaves a way to pair the list. */
static Barred *bar_repeats(const GroupState *group, int round, const GArray *list)
{
    for (int apart = KEIZER_ROUNDS_APART; apart > 0; apart--) {
        g_autoptr(Barred) met = barred_new(group->players);
        for (size_t i = 0; i < group->games; i++) {
            const Outcome *game = &group->outcomes[i];
            if (game->kind == OUTCOME_PLAYED && game->round >= round - apart)
                barred_add(met, game->first, game->second);
        }
        if (matching_exists(met, list))
            return g_steal_pointer(&met);
    }
    return barred_new(group->players);
}

static int take_opponent(const Barred *met, GArray *list, int top)
{
    g_autofree bool *spare = matching_find_spare(met, list, 0);
    for (guint i = 0; i < list->len; i++) {
        int player = g_array_index(list, int, i);
        if (!barred_has(met, top, player) && spare[player]) {
            g_array_remove_index(list, i);
            return player;
        }
    }
    g_assert_not_reached();
}

bool keizer_pair_round(const GroupState *group, int round, GArray *pairings)
{
    g_autoptr(GArray) list = list_present(group);
    if (list->len < 2)
        return false;
    Pairing bye = {round, list->len % 2 ? take_bye(group, list) : 0};
    g_autoptr(Barred) met = bar_repeats(group, round, list);
    g_autoptr(Seats) seats = seats_new(group);
    for (int board = 1; list->len; board++) {
        int top = g_array_index(list, int, 0);
        g_array_remove_index(list, 0);
        Pairing pairing = seats_assign(seats, round, board, top, take_opponent(met, list, top));
        g_array_append_val(pairings, pairing);
    }
    if (bye.first)
        g_array_append_val(pairings, bye);
    return true;
}
