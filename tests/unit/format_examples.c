/* Worked examples of Swiss, Keizer and the knock-out. docs/members/formats.md shows several. */
#include "engine/contest/keizer.h"
#include "engine/contest/knockout.h"
#include "engine/contest/swiss.h"
#include "tests/support/test.h"

enum { MOST = 16, LOSS = 0, DRAW = 1, WIN = 2 };

typedef struct {
    FormatKind format;
    int players;
    Outcome outcomes[64];
    size_t games;
    Presence presence[MOST];
} Example;

static GroupState state_of(const Example *example)
{
    return (GroupState){example->players, false, example->outcomes, example->games,
                        example->presence};
}

static int next_round(const Example *example)
{
    GroupState state = state_of(example);
    return group_last_round(&state) + 1;
}

/* The pairings must read as `expected`. `results` has a character for each game: the first
 * player's halves, or + and - for a forfeit that they win or lose, x for a double one, v for void.
 */
static void record(Example *example, const GArray *pairings, const char *expected,
                   const char *results)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < pairings->len; i++) {
        Pairing pairing = g_array_index(pairings, Pairing, i);
        g_string_append_printf(text, i ? " %d" : "%d", pairing.first);
        Outcome outcome = {pairing.first, pairing.second, 0, pairing.round, OUTCOME_BYE};
        if (pairing.second && *results) {
            g_string_append_printf(text, "-%d", pairing.second);
            char result = *results++;
            outcome.first_halves = g_ascii_isdigit(result) ? result - '0' : 2 * (result == '+');
            outcome.kind = g_ascii_isdigit(result) ? OUTCOME_PLAYED
                           : result == 'x'         ? OUTCOME_DOUBLE_FORFEIT
                           : result == 'v'         ? OUTCOME_VOID
                                                   : OUTCOME_FORFEIT;
        }
        example->outcomes[example->games++] = outcome;
    }
    assert_string_equal(text->str, expected);
}

static void play(Example *example, const char *expected, const char *results)
{
    GroupState state = state_of(example);
    int round = next_round(example);
    g_autoptr(GArray) pairings = g_array_new(false, false, sizeof(Pairing));
    assert_int_equal(TOURNAMENT_FORMATS[example->format].pair_round(&state, round, pairings),
                     *expected != '\0');
    record(example, pairings, expected, results);
    for (int i = 0; i < example->players; i++) {
        if (example->presence[i] != PLAYER_ABSENT)
            continue;
        example->outcomes[example->games++] = (Outcome){i + 1, 0, 0, round, OUTCOME_ABSENT};
        example->presence[i] = PLAYER_PRESENT;
    }
}

static void replay(Example *example, const char *expected, const char *results)
{
    GroupState state = state_of(example);
    g_autoptr(GArray) pairings = g_array_new(false, false, sizeof(Pairing));
    knockout_pair_replays(&state, pairings);
    record(example, pairings, expected, results);
}

static void describe(GString *text, FormatKind format, int seed, const Tally *tally)
{
    g_string_append(text, text->len ? ", " : "");
    if (format == FORMAT_SWISS)
        g_string_append_printf(text, "%d: %g %g %g %d", seed, tally->halves / 2.0,
                               tally->buchholz / 2.0, tally->quarters / 4.0, tally->wins);
    else if (format == FORMAT_KEIZER)
        g_string_append_printf(text, "%c %.4g", 'A' + seed - 1, tally->sixths / 6.0);
    else
        g_string_append_printf(text, "%d #%d", seed, tally->place);
}

static void assert_standings(const Example *example, const char *expected)
{
    GroupState state = state_of(example);
    Tally tallies[MOST] = {0};
    TOURNAMENT_FORMATS[example->format].rank(&state, tallies);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int place = 1; place <= example->players; place++)
        for (int i = 0; i < example->players; i++)
            if (tallies[i].place == place)
                describe(text, example->format, i + 1, &tallies[i]);
    assert_string_equal(text->str, expected);
}

/* Swiss terms read as their Buchholz figures, and Keizer terms as what they earned. */
static void assert_terms(const Example *example, int player, const char *expected)
{
    GroupState state = state_of(example);
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(Term));
    TOURNAMENT_FORMATS[example->format].explain(&state, terms);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        if (term->player == player)
            g_string_append_printf(
                text, "%s%s %.3g%s", text->len ? ", " : "", OUTCOME_NAMES[term->kind],
                example->format == FORMAT_SWISS ? term->figure / 2.0 : term->earned / 6.0,
                term->limited ? " limited" : "");
    }
    assert_string_equal(text->str, expected);
}

static void seven_play_three_swiss_rounds(void **fixture)
{
    Example swiss = {FORMAT_SWISS, 7};
    play(&swiss, "1-4 5-2 3-6 7", "210");
    play(&swiss, "6-1 2-7 3-5 4", "202");
    play(&swiss, "7-6 1-3 4-2 5", "120");
    assert_standings(&swiss, "6: 2.5 5.5 4.25 2, 7: 2.5 5.5 4.25 1, 1: 2 4.5 2 2, 2: 1.5 5 1.75 1, "
                             "5: 1.5 4 2.25 0, 3: 1 6 1.5 1, 4: 1 4.5 1 0");
    assert_terms(&swiss, 7, "bye 1.5 limited, played 1.5, played 2.5");
    assert_terms(&swiss, 4, "played 2, bye 1, played 1.5");
}

static void the_default_number_of_swiss_rounds_follows_the_field(void **fixture)
{
    const int rounds[][2] = {{2, 1}, {3, 1}, {7, 3}, {8, 4}, {11, 5}, {16, 6}, {17, 7}, {64, 8}};
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        assert_int_equal(swiss_rounds(rounds[i][0], false), rounds[i][1]);
}

static void a_forfeit_is_no_meeting_and_counts_as_a_bye(void **fixture)
{
    Example two = {FORMAT_SWISS, 2};
    play(&two, "1-2", "+");
    play(&two, "1-2", "v");
    play(&two, "1-2", "0");
    play(&two, "", "");

    Example three = {FORMAT_SWISS, 3};
    play(&three, "1-2 3", "-");
    play(&three, "2-3 1", "1");
    assert_terms(&three, 2, "forfeit 1 limited, played 1.5");
}

static void an_opponent_who_withdrew_counts_as_drawing_the_rest(void **fixture)
{
    Example swiss = {FORMAT_SWISS, 4};
    play(&swiss, "1-3 4-2", "20");
    swiss.presence[2] = PLAYER_WITHDRAWN;
    play(&swiss, "2-1 4", "0");
    play(&swiss, "1-4 2", "2");
    assert_terms(&swiss, 1, "played 1, played 2, played 1");
    play(&swiss, "", "");
}

/* The first round that the chess club Caissa in Amsterdam publishes to explain the system. */
static void a_published_keizer_round_gives_the_same_scores(void **fixture)
{
    const Outcome games[] = {
        {1, 2, WIN, 1}, {3, 4, DRAW, 1}, {5, 6, LOSS, 1}, {7, 8, DRAW, 1}, {9, 10, LOSS, 1}};
    const double scores[] = {99, 49, 71.5, 71, 46, 91, 65.5, 65, 42, 83};
    Tally tallies[10];
    for (int i = 0; i < 10; i++)
        tallies[i] = (Tally){.value = 50 - i};
    keizer_score(&(GroupState){10, false, games, 5}, 1, tallies, NULL);
    for (int i = 0; i < 10; i++)
        assert_int_equal(tallies[i].sixths, (int)(6 * scores[i]));
}

static void six_play_three_keizer_evenings(void **fixture)
{
    Example season = {FORMAT_KEIZER, 6};
    assert_standings(&season, "A 9, B 8, C 7, D 6, E 5, F 4");
    play(&season, "1-2 4-3 5-6", "210");
    assert_standings(&season, "A 17, C 10, D 9.5, F 9, B 8, E 5");
    season.presence[2] = PLAYER_ABSENT;
    play(&season, "4-1 6-2 5", "22");
    assert_standings(&season, "D 20, F 15, C 14.17, A 14, E 6.667, B 5");
    season.presence[0] = season.presence[4] = PLAYER_ABSENT;
    play(&season, "6-4 2-3", "01");
    assert_standings(&season, "D 26.5, F 17, C 15.83, A 12, E 10, B 7.5");
    assert_terms(&season, 3, "played 4.5, absent 2.33, played 2");
}

static void a_keizer_newcomer_joins_at_the_bottom_and_raises_the_values(void **fixture)
{
    Example season = {FORMAT_KEIZER, 2};
    play(&season, "1-2", "0");
    season.players = 4;
    assert_standings(&season, "B 5, A 3, C 0, D 0");
    play(&season, "2-3 4-1", "22");
    assert_standings(&season, "B 15, D 8, A 5, C 4");
    assert_terms(&season, 4, "played 5");
}

static void five_keizer_absences_earn_and_two_players_can_always_meet(void **fixture)
{
    Example season = {FORMAT_KEIZER, 3};
    for (int round = 1; round <= 6; round++) {
        season.presence[2] = PLAYER_ABSENT;
        play(&season, round % 2 ? "1-2" : "2-1", "1");
    }
    assert_terms(&season, 3, "absent 1, absent 1, absent 1, absent 1, absent 1, absent 0 limited");
}

static void the_best_seeds_rest_in_a_knockouts_first_round(void **fixture)
{
    play(&(Example){FORMAT_KNOCKOUT, 8}, "1-8 4-5 2-7 3-6", "2222");
    play(&(Example){FORMAT_KNOCKOUT, 16}, "1-16 8-9 4-13 5-12 2-15 7-10 3-14 6-11", "22222222");
    play(&(Example){FORMAT_KNOCKOUT, 11}, "8-9 7-10 6-11 1 4 5 2 3", "222");
    Example cup = {FORMAT_KNOCKOUT, 6};
    play(&cup, "4-5 3-6 1 2", "02");
    play(&cup, "1-5 2-3", "02");
    play(&cup, "2-5", "0");
    play(&cup, "", "");
    assert_standings(&cup, "5 #1, 2 #2, 1 #3, 3 #3, 4 #5, 6 #5");
}

static void a_draw_is_replayed_once_and_then_the_better_seed_goes_on(void **fixture)
{
    Example cup = {FORMAT_KNOCKOUT, 8};
    play(&cup, "1-8 4-5 2-7 3-6", "11xv");
    replay(&cup, "8-1 5-4 6-3", "122");
    replay(&cup, "", "");
    play(&cup, "1-5 2-6", "22");
}

static void a_correction_leaves_a_round_that_was_paired(void **fixture)
{
    Example cup = {FORMAT_KNOCKOUT, 4};
    play(&cup, "1-4 2-3", "22");
    cup.outcomes[0].first_halves = LOSS;
    play(&cup, "2-4", "0");
    cup.outcomes[0].first_halves = WIN;
    assert_standings(&cup, "4 #1, 2 #2, 1 #3, 3 #3");
    GroupState state = state_of(&cup);
    g_autoptr(GArray) ties = knockout_bracket(&state);
    assert_true(g_array_index(ties, Tie, 0).stands);
    assert_false(g_array_index(ties, Tie, 1).stands);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seven_play_three_swiss_rounds),
        cmocka_unit_test(the_default_number_of_swiss_rounds_follows_the_field),
        cmocka_unit_test(a_forfeit_is_no_meeting_and_counts_as_a_bye),
        cmocka_unit_test(an_opponent_who_withdrew_counts_as_drawing_the_rest),
        cmocka_unit_test(a_published_keizer_round_gives_the_same_scores),
        cmocka_unit_test(six_play_three_keizer_evenings),
        cmocka_unit_test(a_keizer_newcomer_joins_at_the_bottom_and_raises_the_values),
        cmocka_unit_test(five_keizer_absences_earn_and_two_players_can_always_meet),
        cmocka_unit_test(the_best_seeds_rest_in_a_knockouts_first_round),
        cmocka_unit_test(a_draw_is_replayed_once_and_then_the_better_seed_goes_on),
        cmocka_unit_test(a_correction_leaves_a_round_that_was_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
