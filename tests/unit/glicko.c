/* The worked examples of docs/members/ratings.md. */
#include "engine/contest/glicko.h"
#include "tests/support/test.h"

enum { MONTH = 30 * 24 * 60 * 60 };

static const RatingRules RULES = {{1500, 350, 0.06}, 0.5, MONTH};
static const Rating PLAYER = {1500, 200, 0.06};
static const Bout GLICKMAN[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};

static void assert_rating(Rating got, double rating, double deviation)
{
    assert_float_equal(got.rating, rating, 0.005);
    assert_float_equal(got.deviation, deviation, 0.005);
}

static void glickmans_example_comes_out(void **fixture)
{
    Rating after = glicko_period(&RULES, PLAYER, GLICKMAN, 3);
    assert_rating(after, 1464.05, 151.52);
    assert_float_equal(after.volatility, 0.059996, 0.000001);
}

static void the_same_games_in_a_period_each_differ_a_little(void **fixture)
{
    Rating rating = PLAYER;
    for (int i = 0; i < 3; i++)
        rating = glicko_period(&RULES, rating, &GLICKMAN[i], 1);
    assert_rating(rating, 1463.79, 151.87);
}

static void only_whole_idle_periods_widen_the_deviation_up_to_a_newcomers(void **fixture)
{
    assert_rating(glicko_idle(&RULES, PLAYER, MONTH - 1), 1500, 200);
    assert_rating(glicko_idle(&RULES, PLAYER, MONTH), 1500, 200.27);
    assert_rating(glicko_idle(&RULES, PLAYER, 2 * MONTH - 1), 1500, 200.27);
    assert_rating(glicko_idle(&RULES, PLAYER, (gint64)1000 * MONTH), 1500, 350);
}

static void two_newcomers_move_apart_equally(void **fixture)
{
    assert_rating(glicko_period(&RULES, RULES.start, &(Bout){RULES.start, 1}, 1), 1662.31, 290.32);
    assert_rating(glicko_period(&RULES, RULES.start, &(Bout){RULES.start, 0}, 1), 1337.69, 290.32);
}

static void a_result_that_was_certain_or_impossible_still_gives_numbers(void **fixture)
{
    Rating giant = {20000, 30, 0.06};
    assert_rating(glicko_period(&RULES, giant, &(Bout){PLAYER, 1}, 1), 20000, 31.76);
    Rating upset = glicko_period(&RULES, giant, &(Bout){PLAYER, 0}, 1);
    assert_true(upset.rating < 20000 && upset.rating > 19900 && upset.volatility > 0.06);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glickmans_example_comes_out),
        cmocka_unit_test(the_same_games_in_a_period_each_differ_a_little),
        cmocka_unit_test(only_whole_idle_periods_widen_the_deviation_up_to_a_newcomers),
        cmocka_unit_test(two_newcomers_move_apart_equally),
        cmocka_unit_test(a_result_that_was_certain_or_impossible_still_gives_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
