/* Seeded tournaments of 4 to 64 players, with withdrawals, absences, forfeits and void games. Each
 * round is checked against the rules as they are restated here. What could have been paired is
 * found by trying every way, which shares no code with the engine's algorithm. */
#include "engine/contest/knockout.h"
#include "engine/contest/matching.h"
#include "engine/rng.h"
#include "tests/support/test.h"

enum { FEWEST = 4, MOST = 64, MOST_OUTCOMES = 4096 };

typedef guint64 Set; /* player 1 is the lowest bit */

#define ONLY(player) ((player) ? (Set)1 << ((player)-1) : 0)
#define EACH_IN(player, set)                                                                       \
    for (int player = 1; player <= MOST; player++)                                                 \
        if ((set)&ONLY(player))

static int size_of(Set set)
{
    return __builtin_popcountll(set);
}

/* `met` is by player. If everyone may meet half of the set, it can be paired (Dirac's theorem). */
static bool can_pair(const Set *met, Set set)
{
    int hardest = 0, fewest = MOST;
    EACH_IN(player, set)
    {
        int choices = size_of(set & ~met[player] & ~ONLY(player));
        if (choices < fewest) {
            fewest = choices;
            hardest = player;
        }
    }
    if (size_of(set) % 2 || 2 * fewest >= size_of(set))
        return size_of(set) % 2 == 0;
    Set rest = set & ~ONLY(hardest);
    EACH_IN(other, rest & ~met[hardest])
    if (can_pair(met, rest & ~ONLY(other)))
        return true;
    return false;
}

static void the_blossom_algorithm_agrees_with_trying_every_way(void **fixture)
{
    Rng rng = {1};
    int possible = 0, trials = 5000;
    for (int trial = 0; trial < trials; trial++) {
        int players = 2 + 2 * rng_below(&rng, 9), allowed = 2 + rng_below(&rng, 3);
        Set met[MOST + 1] = {0};
        g_autoptr(Barred) barred = barred_new(players);
        g_autoptr(GArray) all = g_array_new(false, false, sizeof(int));
        for (int one = 1; one <= players; one++) {
            g_array_append_val(all, one);
            for (int other = 1; other < one; other++) {
                if (rng_below(&rng, players) < allowed)
                    continue;
                barred_add(barred, one, other);
                met[one] |= ONLY(other);
                met[other] |= ONLY(one);
            }
        }
        bool expected = can_pair(met, ONLY(players + 1) - 1);
        assert_int_equal(matching_exists(barred, all), expected);
        g_autofree bool *spare = matching_find_spare(barred, all, 1);
        for (int player = 2; player <= players; player++)
            assert_int_equal(spare[player], can_pair(met, ONLY(players + 1) - 2 - ONLY(player)));
        possible += expected;
    }
    assert_in_range(possible, trials / 4, trials * 3 / 4);
}

typedef struct {
    const TournamentFormat *format;
    Rng rng;
    int players, round;
    Presence presence[MOST];
    Outcome outcomes[MOST_OUTCOMES];
    size_t games;
    /* These are by player. */
    int halves[MOST + 1], byes[MOST + 1], forfeit_wins[MOST + 1];
    int balance[MOST + 1], last_seat[MOST + 1];
} Trial;

static Trial *trial_new(FormatKind format, int players, int seed)
{
    Trial *trial = g_new0(Trial, 1);
    trial->format = &TOURNAMENT_FORMATS[format];
    trial->rng.state = 1000 * (guint64)seed + (guint64)players;
    trial->players = players;
    return trial;
}

static GroupState state_of(const Trial *trial)
{
    return (GroupState){trial->players, false, trial->outcomes, trial->games, trial->presence};
}

static Set present_in(const Trial *trial)
{
    Set set = 0;
    for (int player = 1; player <= trial->players; player++)
        set |= trial->presence[player - 1] == PLAYER_PRESENT ? ONLY(player) : 0;
    return set;
}

static void find_meetings(const Trial *trial, int since, Set *met)
{
    memset(met, 0, (MOST + 1) * sizeof(Set));
    for (const Outcome *game = trial->outcomes; game < trial->outcomes + trial->games; game++) {
        if (game->kind == OUTCOME_PLAYED && game->round >= since) {
            met[game->first] |= ONLY(game->second);
            met[game->second] |= ONLY(game->first);
        }
    }
}

/* Returns the new round's pairings, or NULL. `absent` is a percentage. */
static GArray *begin_round(Trial *trial, int absent)
{
    for (int i = 0; i < trial->players; i++) {
        int luck = rng_below(&trial->rng, 100);
        if (trial->presence[i] != PLAYER_WITHDRAWN)
            trial->presence[i] = luck < 3            ? PLAYER_WITHDRAWN
                                 : luck < 3 + absent ? PLAYER_ABSENT
                                                     : PLAYER_PRESENT;
    }
    GroupState state = state_of(trial);
    g_autoptr(GArray) pairings = g_array_new(false, false, sizeof(Pairing));
    if (!trial->format->pair_round(&state, ++trial->round, pairings))
        return NULL;
    return g_steal_pointer(&pairings);
}

static void add_outcome(Trial *trial, Outcome outcome)
{
    assert_true(trial->games < MOST_OUTCOMES);
    trial->outcomes[trial->games++] = outcome;
    if (outcome.kind == OUTCOME_BYE) {
        trial->byes[outcome.first]++;
        trial->halves[outcome.first] += 2;
    }
    if (outcome.kind == OUTCOME_FORFEIT)
        trial->forfeit_wins[outcome.first_halves ? outcome.first : outcome.second]++;
    if (outcome.kind == OUTCOME_FORFEIT || outcome.kind == OUTCOME_PLAYED) {
        trial->halves[outcome.first] += outcome.first_halves;
        trial->halves[outcome.second] += 2 - outcome.first_halves;
    }
    if (outcome.kind == OUTCOME_PLAYED) {
        trial->balance[outcome.first]++;
        trial->balance[outcome.second]--;
        trial->last_seat[outcome.first] = 1;
        trial->last_seat[outcome.second] = 2;
    }
}

static void play_games(Trial *trial, const GArray *pairings)
{
    for (guint i = 0; i < pairings->len; i++) {
        Pairing pairing = g_array_index(pairings, Pairing, i);
        Outcome outcome = {pairing.first, pairing.second, 2 * rng_below(&trial->rng, 2),
                           pairing.round};
        int luck = rng_below(&trial->rng, 100);
        if (!pairing.second)
            outcome.kind = OUTCOME_BYE;
        else if (luck < 6)
            outcome.kind = OUTCOME_FORFEIT;
        else if (luck < 10)
            outcome.kind = luck < 8 ? OUTCOME_DOUBLE_FORFEIT : OUTCOME_VOID;
        else if (luck < 20)
            outcome.first_halves = 1;
        add_outcome(trial, outcome);
    }
}

static void play_round(Trial *trial, const GArray *pairings)
{
    play_games(trial, pairings);
    for (int i = 0; i < trial->players; i++)
        if (trial->presence[i] == PLAYER_ABSENT)
            add_outcome(trial, (Outcome){i + 1, 0, 0, trial->round, OUTCOME_ABSENT});
}

/* Writes the set's players to `list`, by falling `key` and then by seed, and returns their number.
 */
static int list_by(const int *key, Set set, int *list)
{
    int count = 0;
    EACH_IN(player, set)
    {
        int at = count++;
        for (; at > 0 && key[list[at - 1]] < key[player]; at--)
            list[at] = list[at - 1];
        list[at] = player;
    }
    return count;
}

static void assert_board(const Trial *trial, const GArray *pairings, guint board, int one,
                         int other)
{
    assert_true(board < pairings->len);
    Pairing pairing = g_array_index(pairings, Pairing, board);
    if ((ONLY(pairing.first) | ONLY(pairing.second)) != (ONLY(one) | ONLY(other)))
        fail_msg("%d players, round %d: %d-%d should be %d-%d", trial->players, trial->round,
                 pairing.first, pairing.second, one, other);
    assert_true(!other || trial->balance[pairing.first] <= trial->balance[pairing.second]);
}

static int seat_due(const Trial *trial, int player)
{
    if (trial->balance[player])
        return trial->balance[player] < 0 ? 1 : 2;
    return (3 - trial->last_seat[player]) % 3;
}

static int swiss_bye(const Trial *trial, const Set *met, Set set)
{
    int list[MOST], count = list_by(trial->halves, set, list);
    for (int had = 0; count % 2 && had < trial->round; had++)
        for (int i = count - 1; i >= 0; i--)
            if (trial->byes[list[i]] + trial->forfeit_wins[list[i]] == had &&
                can_pair(met, set & ~ONLY(list[i])))
                return list[i];
    return 0;
}

/* Checks the next board, and returns who is left. */
static Set check_swiss_board(const Trial *trial, const Set *met, Set set, const GArray *pairings,
                             guint board)
{
    int list[MOST] = {0}, count = list_by(trial->halves, set, list), top = list[0];
    int level = 0, best = 0, least = G_MAXINT;
    for (int i = 0; i < count; i++)
        level += trial->halves[list[i]] == trial->halves[top];
    for (int i = count - 1; i > 0; i--) {
        bool clash = seat_due(trial, top) && seat_due(trial, top) == seat_due(trial, list[i]);
        int cost =
            1000 * (trial->halves[top] - trial->halves[list[i]]) + 100 * clash + ABS(i - level / 2);
        if (cost < least && !(met[top] & ONLY(list[i])) &&
            can_pair(met, set & ~ONLY(top) & ~ONLY(list[i]))) {
            least = cost;
            best = list[i];
        }
    }
    assert_int_not_equal(best, 0);
    assert_board(trial, pairings, board, top, best);
    return set & ~ONLY(top) & ~ONLY(best);
}

/* What the trials came across, to show that they reach the hard cases. */
typedef struct {
    int rounds, stuck, second_byes, repeats;
} Seen;

static bool check_swiss_round(Trial *trial, int absent, Seen *seen)
{
    g_autoptr(GArray) pairings = begin_round(trial, absent);
    Set met[MOST + 1];
    find_meetings(trial, 1, met);
    int bye = swiss_bye(trial, met, present_in(trial));
    Set set = present_in(trial) & ~ONLY(bye);
    assert_int_equal(pairings != NULL, set && can_pair(met, set));
    seen->stuck += !pairings;
    if (!pairings)
        return false;
    guint board = 0;
    while (set)
        set = check_swiss_board(trial, met, set, pairings, board++);
    if (bye)
        assert_board(trial, pairings, board++, bye, 0);
    assert_int_equal(pairings->len, board);
    seen->second_byes += trial->byes[bye] > 0;
    seen->rounds++;
    play_round(trial, pairings);
    return true;
}

static void assert_ranked_by_points(const Trial *trial)
{
    GroupState state = state_of(trial);
    Tally tallies[MOST] = {0};
    trial->format->rank(&state, tallies);
    for (int i = 0; i < trial->players; i++) {
        assert_int_equal(tallies[i].halves, trial->halves[i + 1]);
        for (int j = 0; j < trial->players; j++)
            assert_true(tallies[i].halves <= tallies[j].halves ||
                        tallies[i].place < tallies[j].place);
    }
}

/* Small fields go on until they are stuck, since that is where a careless choice shows. */
static void swiss_has_no_repeat_second_bye_or_stuck_round_that_could_be_avoided(void **fixture)
{
    Seen seen = {0};
    for (int players = FEWEST; players <= MOST; players++) {
        bool small = players <= 16;
        for (int seed = 0; seed < (small ? 40 : 6); seed++) {
            g_autofree Trial *trial = trial_new(FORMAT_SWISS, players, seed);
            int rounds = small ? 2 * players : trial->format->rounds(players, false);
            while (trial->round < rounds && check_swiss_round(trial, seed % 2 ? 10 : 0, &seen))
                continue;
            assert_ranked_by_points(trial);
        }
    }
    print_message("%d rounds, %d stuck, %d second byes\n", seen.rounds, seen.stuck,
                  seen.second_byes);
    assert_true(seen.rounds > 4000 && seen.stuck > 100 && seen.second_byes > 10);
}

/* Checks that each score is the sum of its terms, and gives minus each player's place. */
static void keizer_order(const Trial *trial, int *key)
{
    GroupState state = state_of(trial);
    Tally tallies[MOST] = {0};
    trial->format->rank(&state, tallies);
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(Term));
    trial->format->explain(&state, terms);
    int earned[MOST + 1] = {0};
    for (guint i = 0; i < terms->len; i++)
        earned[g_array_index(terms, Term, i).player] += g_array_index(terms, Term, i).earned;
    for (int i = 0; i < trial->players; i++) {
        assert_int_equal(tallies[i].sixths, 6 * tallies[i].value + earned[i + 1]);
        for (int j = 0; j < trial->players; j++)
            assert_true(tallies[i].sixths <= tallies[j].sixths ||
                        tallies[i].place < tallies[j].place);
        key[i + 1] = -tallies[i].place;
    }
}

static Set check_keizer_board(const Trial *trial, const Set *met, Set set, const int *key,
                              const GArray *pairings, guint board)
{
    int list[MOST] = {0}, count = list_by(key, set, list), next = 1;
    set &= ~ONLY(list[0]);
    while (next < count &&
           (met[list[0]] & ONLY(list[next]) || !can_pair(met, set & ~ONLY(list[next]))))
        next++;
    assert_true(next < count);
    assert_board(trial, pairings, board, list[0], list[next]);
    return set & ~ONLY(list[next]);
}

static bool check_keizer_round(Trial *trial, Seen *seen)
{
    g_autoptr(GArray) pairings = begin_round(trial, 25);
    int key[MOST + 1], list[MOST], bye = 0;
    keizer_order(trial, key);
    int count = list_by(key, present_in(trial), list);
    assert_int_equal(pairings != NULL, count >= 2);
    if (!pairings)
        return false;
    for (int i = count - 1; count % 2 && i >= 0; i--)
        bye = !bye || trial->byes[list[i]] < trial->byes[bye] ? list[i] : bye;
    Set set = present_in(trial) & ~ONLY(bye), met[MOST + 1];
    int since = trial->round - 2;
    for (find_meetings(trial, since, met); !can_pair(met, set); find_meetings(trial, ++since, met))
        seen->repeats++;
    guint board = 0;
    while (set)
        set = check_keizer_board(trial, met, set, key, pairings, board++);
    if (bye)
        assert_board(trial, pairings, board++, bye, 0);
    assert_int_equal(pairings->len, board);
    seen->rounds++;
    play_round(trial, pairings);
    return true;
}

static void keizer_pairs_whoever_is_here_and_repeats_only_when_it_must(void **fixture)
{
    Seen seen = {0};
    for (int players = FEWEST; players <= MOST; players++) {
        for (int seed = 0; seed < (players <= 8 ? 40 : 3); seed++) {
            g_autofree Trial *trial = trial_new(FORMAT_KEIZER, players, seed);
            while (trial->round < 15 && check_keizer_round(trial, &seen))
                trial->players += trial->players < MOST && rng_below(&trial->rng, 8) == 0;
        }
    }
    print_message("%d rounds, %d repeats\n", seen.rounds, seen.repeats);
    assert_true(seen.rounds > 3000 && seen.repeats > 10);
}

static int knockout_loser(const Trial *trial, Pairing tie)
{
    const Outcome *last = &trial->outcomes[trial->games - 1];
    while (last->first != tie.first && last->first != tie.second)
        last--;
    bool won =
        last->kind == OUTCOME_FORFEIT || (last->kind == OUTCOME_PLAYED && last->first_halves != 1);
    if (!won)
        return MAX(tie.first, tie.second);
    return last->first_halves ? last->second : last->first;
}

/* Returns who is left. */
static Set check_knockout_round(Trial *trial, const GArray *pairings, Set left)
{
    play_games(trial, pairings);
    for (int game = 2; game <= 3; game++) {
        GroupState state = state_of(trial);
        g_autoptr(GArray) replays = g_array_new(false, false, sizeof(Pairing));
        trial->format->pair_replays(&state, replays);
        assert_true(game == 2 || !replays->len);
        play_games(trial, replays);
    }
    Set unpaired = left;
    for (guint i = 0; i < pairings->len; i++) {
        Pairing tie = g_array_index(pairings, Pairing, i);
        Set both = ONLY(tie.first) | ONLY(tie.second);
        assert_true((unpaired & both) == both);
        assert_true(tie.second ? tie.first < tie.second : trial->round == 1);
        unpaired &= ~both;
        left &= ~ONLY(tie.second ? knockout_loser(trial, tie) : 0);
    }
    assert_true(unpaired == 0);
    return left;
}

static void a_knockout_pairs_all_who_are_left_until_one_remains(void **fixture)
{
    for (int players = FEWEST; players <= MOST; players++) {
        for (int seed = 0; seed < 10; seed++) {
            g_autofree Trial *trial = trial_new(FORMAT_KNOCKOUT, players, seed);
            Set left = present_in(trial);
            while (size_of(left) > 1) {
                g_autoptr(GArray) pairings = begin_round(trial, 0);
                assert_non_null(pairings);
                left = check_knockout_round(trial, pairings, left);
            }
            assert_int_equal(trial->round, knockout_rounds(players, false));
            GroupState state = state_of(trial);
            Tally tallies[MOST] = {0};
            knockout_rank(&state, tallies);
            for (int player = 1; player <= players; player++)
                assert_int_equal(tallies[player - 1].place == 1, left == ONLY(player));
        }
    }
}

static void if_the_better_seed_always_wins_each_ties_seeds_have_the_same_sum(void **fixture)
{
    for (int players = FEWEST; players <= MOST; players++) {
        g_autofree Trial *trial = trial_new(FORMAT_KNOCKOUT, players, 0);
        int played = 0;
        for (int size = 1 << knockout_rounds(players, false); size > 1; size /= 2) {
            g_autoptr(GArray) pairings = begin_round(trial, 0);
            for (guint i = 0; i < pairings->len; i++) {
                Pairing tie = g_array_index(pairings, Pairing, i);
                assert_int_equal(tie.second,
                                 size + 1 - tie.first > players ? 0 : size + 1 - tie.first);
                add_outcome(trial, (Outcome){tie.first, tie.second, 2, tie.round,
                                             tie.second ? OUTCOME_PLAYED : OUTCOME_BYE});
                played += tie.second != 0;
            }
        }
        assert_int_equal(played, players - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blossom_algorithm_agrees_with_trying_every_way),
        cmocka_unit_test(swiss_has_no_repeat_second_bye_or_stuck_round_that_could_be_avoided),
        cmocka_unit_test(keizer_pairs_whoever_is_here_and_repeats_only_when_it_must),
        cmocka_unit_test(a_knockout_pairs_all_who_are_left_until_one_remains),
        cmocka_unit_test(if_the_better_seed_always_wins_each_ties_seeds_have_the_same_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
