#include "engine/contest/knockout.h"

enum { MOST_GAMES_IN_TIE = 2 };

int knockout_rounds(int players, bool twice)
{
    int rounds = 0;
    while (1 << rounds < players)
        rounds++;
    return rounds;
}

/* The seed on a line, from 0, of a bracket with `size` lines. Doubling a bracket puts below each
 * seed the one that makes their sum one more than the new size. */
static int seed_on_line(int line, int size)
{
    if (size == 1)
        return 1;
    int seed = seed_on_line(line / 2, size / 2);
    return line % 2 ? size + 1 - seed : seed;
}

static bool is_in(const Outcome *outcome, int round, int player)
{
    return outcome->round == round && (outcome->first == player || outcome->second == player);
}

/* The last game decides, so a replay stands if the game before it is corrected. */
static void decide_by_games(const GroupState *group, Tie *tie)
{
    const Outcome *last = NULL;
    for (size_t i = 0; i < group->games; i++) {
        if (is_in(&group->outcomes[i], tie->round, tie->upper)) {
            last = &group->outcomes[i];
            tie->games++;
        }
    }
    if (!last || last->kind == OUTCOME_WAITING)
        return;
    int lead = outcome_halves(last, tie->upper) - outcome_halves(last, tie->lower);
    if (lead) {
        tie->winner = lead > 0 ? tie->upper : tie->lower;
        return;
    }
    tie->replay = last->kind != OUTCOME_DOUBLE_FORFEIT && tie->games < MOST_GAMES_IN_TIE &&
                  tie->round == group_last_round(group) && !group->ended;
    tie->by_seed = !tie->replay;
    tie->winner = tie->by_seed ? MIN(tie->upper, tie->lower) : 0;
}

/* Whoever was paired in the next round has gone on, whatever the games say now. */
static void keep_next_round(const GroupState *group, Tie *tie)
{
    int loser = tie->winner == tie->upper ? tie->lower : tie->upper;
    for (size_t i = 0; i < group->games && !tie->stands; i++)
        tie->stands = is_in(&group->outcomes[i], tie->round + 1, loser);
    if (tie->stands) {
        tie->winner = loser;
        tie->by_seed = false;
    }
}

static void add_tie(GArray *ties, const GroupState *group, Tie tie)
{
    if (tie.upper && tie.lower) {
        decide_by_games(group, &tie);
        keep_next_round(group, &tie);
    } else if (tie.round == 1) {
        tie.winner = tie.upper;
    }
    g_array_append_val(ties, tie);
}

GArray *knockout_bracket(const GroupState *group)
{
    GArray *ties = g_array_new(false, false, sizeof(Tie));
    int size = 1 << knockout_rounds(group->players, false);
    for (int line = 0; line + 1 < size; line += 2) {
        int lower = seed_on_line(line + 1, size);
        add_tie(ties, group,
                (Tie){1, seed_on_line(line, size), lower <= group->players ? lower : 0});
    }
    for (guint i = 0; i + 1 < ties->len; i += 2) {
        const Tie *pair = &g_array_index(ties, Tie, i);
        add_tie(ties, group, (Tie){pair[0].round + 1, pair[0].winner, pair[1].winner});
    }
    return ties;
}

bool knockout_pair_round(const GroupState *group, int round, GArray *pairings)
{
    g_autoptr(GArray) ties = knockout_bracket(group);
    g_autoptr(GArray) byes = g_array_new(false, false, sizeof(Pairing));
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = &g_array_index(ties, Tie, i);
        if (tie->round != round)
            continue;
        if (tie->lower) {
            Pairing game = {round, MIN(tie->upper, tie->lower), MAX(tie->upper, tie->lower)};
            g_array_append_val(pairings, game);
        } else {
            Pairing bye = {round, tie->upper};
            g_array_append_val(byes, bye);
        }
    }
    g_array_append_vals(pairings, byes->data, byes->len);
    return round <= knockout_rounds(group->players, false);
}

void knockout_pair_replays(const GroupState *group, GArray *pairings)
{
    g_autoptr(GArray) ties = knockout_bracket(group);
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = &g_array_index(ties, Tie, i);
        Pairing replay = {tie->round, MAX(tie->upper, tie->lower), MIN(tie->upper, tie->lower)};
        if (tie->replay)
            g_array_append_val(pairings, replay);
    }
}

static bool got_further(const Tally *a, const Tally *b)
{
    return b->out_in && (!a->out_in || a->out_in > b->out_in);
}

void knockout_rank(const GroupState *group, Tally *tallies)
{
    tallies_count_points(group, tallies);
    g_autoptr(GArray) ties = knockout_bracket(group);
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = &g_array_index(ties, Tie, i);
        if (tie->winner && tie->lower)
            tallies[(tie->winner == tie->upper ? tie->lower : tie->upper) - 1].out_in = tie->round;
    }
    tallies_place(tallies, group->players, got_further);
}
