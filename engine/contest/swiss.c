#include "engine/contest/swiss.h"

#include "engine/contest/knockout.h"
#include "engine/contest/matching.h"
#include "engine/contest/seats.h"

int swiss_rounds(int players, bool twice)
{
    return MIN(knockout_rounds(players, false) + 2, players / 2);
}

typedef struct {
    const Tally *tallies;
    const Barred *met;
    const Seats *seats;
    GArray *unpaired; /* of int, the highest first */
} Round;

static int unpaired_at(const Round *round, int number)
{
    return g_array_index(round->unpaired, int, number);
}

static int halves_at(const Round *round, int number)
{
    return round->tallies[unpaired_at(round, number) - 1].halves;
}

static int most_points_first(const void *a, const void *b, void *data)
{
    const Tally *tallies = data;
    return tallies[*(const int *)b - 1].halves - tallies[*(const int *)a - 1].halves;
}

static int unplayed_wins(const GroupState *group, int player)
{
    int count = 0;
    for (size_t i = 0; i < group->games; i++) {
        const Outcome *outcome = &group->outcomes[i];
        if (outcome->first == player || outcome->second == player)
            count += outcome->kind != OUTCOME_PLAYED && outcome_halves(outcome, player) == 2;
    }
    return count;
}

/* Takes the player with the bye out of the unpaired. 0 if the rest can't be paired without anyone.
 */
static int take_bye(const Round *round, const GroupState *group)
{
    g_autofree bool *spare = matching_find_spare(round->met, round->unpaired, 0);
    int best = -1, fewest = G_MAXINT;
    for (int number = (int)round->unpaired->len - 1; number >= 0; number--) {
        int player = unpaired_at(round, number), count = unplayed_wins(group, player);
        if (count < fewest && spare[player]) {
            best = number;
            fewest = count;
        }
    }
    if (best < 0)
        return 0;
    int player = unpaired_at(round, best);
    g_array_remove_index(round->unpaired, (guint)best);
    return player;
}

/* An opponent for the highest unpaired player. The fields are in the order of their weight. */
typedef struct {
    int gap;      /* in points */
    bool clash;   /* both are due the same seat */
    int distance; /* from the middle of those who have the highest player's points */
    int number;   /* among the unpaired */
} Candidate;

static int best_candidate_first(const void *a, const void *b)
{
    const Candidate *one = a, *other = b;
    if (one->gap != other->gap)
        return one->gap - other->gap;
    if (one->clash != other->clash)
        return one->clash - other->clash;
    return one->distance != other->distance ? one->distance - other->distance
                                            : other->number - one->number;
}

static GArray *list_candidates(const Round *round)
{
    int count = (int)round->unpaired->len, top = unpaired_at(round, 0), level = 0;
    while (level < count && halves_at(round, level) == halves_at(round, 0))
        level++;
    int due = seats_due(round->seats, top);
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    for (int number = 1; number < count; number++) {
        int player = unpaired_at(round, number);
        Candidate candidate = {halves_at(round, 0) - halves_at(round, number),
                               due && due == seats_due(round->seats, player),
                               ABS(number - level / 2), number};
        if (!barred_has(round->met, top, player))
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, best_candidate_first);
    return candidates;
}

/* The unpaired can all be paired, so one of the candidates leaves a rest that can be. */
static int choose_opponent(const Round *round)
{
    g_autoptr(GArray) candidates = list_candidates(round);
    g_autofree bool *spare =
        matching_find_spare(round->met, round->unpaired, unpaired_at(round, 0));
    for (guint i = 0; i < candidates->len; i++) {
        int number = g_array_index(candidates, Candidate, i).number;
        if (spare[unpaired_at(round, number)])
            return number;
    }
    g_assert_not_reached();
}

static bool pair_all(const Round *round, const GroupState *group, int number, GArray *pairings)
{
    Pairing bye = {number, round->unpaired->len % 2 ? take_bye(round, group) : 0};
    if (!round->unpaired->len || !matching_exists(round->met, round->unpaired))
        return false;
    for (int board = 1; round->unpaired->len; board++) {
        int opponent = choose_opponent(round);
        Pairing pairing = seats_assign(round->seats, number, board, unpaired_at(round, 0),
                                       unpaired_at(round, opponent));
        g_array_append_val(pairings, pairing);
        g_array_remove_index(round->unpaired, (guint)opponent);
        g_array_remove_index(round->unpaired, 0);
    }
    if (bye.first)
        g_array_append_val(pairings, bye);
    return true;
}

bool swiss_pair_round(const GroupState *group, int round, GArray *pairings)
{
    g_autofree Tally *tallies = g_new0(Tally, group->players);
    tallies_count_points(group, tallies);
    g_autoptr(Barred) met = barred_new(group->players);
    for (size_t i = 0; i < group->games; i++)
        if (group->outcomes[i].kind == OUTCOME_PLAYED)
            barred_add(met, group->outcomes[i].first, group->outcomes[i].second);
    g_autoptr(GArray) present = g_array_new(false, false, sizeof(int));
    for (int player = 1; player <= group->players; player++)
        if (group_presence(group, player) == PLAYER_PRESENT)
            g_array_append_val(present, player);
    g_array_sort_with_data(present, most_points_first, tallies); /* equals stay in seed order */
    g_autoptr(Seats) seats = seats_new(group);
    return pair_all(&(Round){tallies, met, seats, present}, group, round, pairings);
}

/* What each player counts for as an opponent, in halves, by their number: their points, and a half
 * for each round since they withdrew. */
static int *adjusted_points(const GroupState *group, const Tally *tallies)
{
    g_autofree int *last = g_new0(int, group->players + 1);
    for (size_t i = 0; i < group->games; i++)
        last[group->outcomes[i].first] = last[group->outcomes[i].second] = group->outcomes[i].round;
    int *adjusted = g_new0(int, group->players + 1);
    for (int player = 1; player <= group->players; player++) {
        adjusted[player] = tallies[player - 1].halves;
        if (group_presence(group, player) == PLAYER_WITHDRAWN)
            adjusted[player] += group_last_round(group) - last[player];
    }
    return adjusted;
}

static void fill_figure(Term *term, int own, int opponent, int rounds)
{
    bool forfeit = term->kind == OUTCOME_FORFEIT || term->kind == OUTCOME_DOUBLE_FORFEIT;
    if (term->kind == OUTCOME_PLAYED) {
        term->figure = opponent;
    } else if (term->kind != OUTCOME_WAITING) {
        term->figure = MIN(own, forfeit ? opponent : rounds);
        term->limited = term->figure < own;
    }
    term->earned = term->figure * term->halves;
}

static void note_outcome(Term *of_round, const Outcome *outcome, int player, int opponent)
{
    of_round[player - 1] =
        (Term){player, outcome->round, outcome->kind, opponent, outcome_halves(outcome, player)};
}

void swiss_explain(const GroupState *group, GArray *terms)
{
    g_autofree Tally *tallies = g_new0(Tally, group->players);
    tallies_count_points(group, tallies);
    g_autofree int *adjusted = adjusted_points(group, tallies);
    g_autofree Term *of_round = g_new(Term, group->players);
    size_t next = 0;
    for (int round = 1, rounds = group_last_round(group); round <= rounds; round++) {
        for (int i = 0; i < group->players; i++)
            of_round[i] = (Term){i + 1, round, OUTCOME_ABSENT};
        for (; next < group->games && group->outcomes[next].round == round; next++) {
            const Outcome *outcome = &group->outcomes[next];
            note_outcome(of_round, outcome, outcome->first, outcome->second);
            if (outcome->second)
                note_outcome(of_round, outcome, outcome->second, outcome->first);
        }
        for (int i = 0; i < group->players; i++)
            fill_figure(&of_round[i], tallies[i].halves, adjusted[of_round[i].opponent], rounds);
        g_array_append_vals(terms, of_round, (guint)group->players);
    }
}

static bool is_ahead(const Tally *a, const Tally *b)
{
    if (a->halves != b->halves)
        return a->halves > b->halves;
    if (a->buchholz != b->buchholz)
        return a->buchholz > b->buchholz;
    return a->quarters != b->quarters ? a->quarters > b->quarters : a->wins > b->wins;
}

void swiss_rank(const GroupState *group, Tally *tallies)
{
    tallies_count_points(group, tallies);
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(Term));
    swiss_explain(group, terms);
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        tallies[term->player - 1].buchholz += term->figure;
        tallies[term->player - 1].quarters += term->earned;
    }
    tallies_place(tallies, group->players, is_ahead);
}
