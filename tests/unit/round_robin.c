/* The arithmetic of a round robin. */
#include "engine/contest/round_robin.h"
#include "tests/support/test.h"

static GArray *all_pairings(int players, bool twice)
{
    GArray *pairings = g_array_new(false, false, sizeof(Pairing));
    for (int round = 1; round_robin_pair_round(&(GroupState){players, twice}, round, pairings);
         round++)
        continue;
    return pairings;
}

static void assert_table(int players, bool twice, const char *expected)
{
    g_autoptr(GArray) pairings = all_pairings(players, twice);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        if (i)
            g_string_append(text, pairing->round == pairing[-1].round ? " " : ", ");
        g_string_append_printf(text, "%d-%d", pairing->first, pairing->second);
    }
    assert_string_equal(text->str, expected);
}

static void seats_follow_the_berger_tables(void **fixture)
{
    assert_table(0, true, "");
    assert_table(1, false, "");
    assert_table(2, true, "1-2, 2-1");
    assert_table(3, false, "2-3, 1-2, 3-1");
    assert_table(4, false, "1-4 2-3, 4-3 1-2, 2-4 3-1");
    assert_table(4, true, "1-4 2-3, 4-3 1-2, 2-4 3-1, 4-1 3-2, 3-4 2-1, 4-2 1-3");
    assert_table(6, false, "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1");
}

static void everyone_meets_once_and_starts_half_their_games(void **fixture)
{
    enum { MOST = 20 };
    for (int players = 2; players <= MOST; players++) {
        int met[MOST + 1][MOST + 1] = {0}, lead[MOST + 1] = {0};
        g_autoptr(GArray) pairings = all_pairings(players, false);
        assert_int_equal(pairings->len, players * (players - 1) / 2);
        for (guint i = 0; i < pairings->len; i++) {
            Pairing pairing = g_array_index(pairings, Pairing, i);
            assert_int_equal(met[pairing.first][pairing.second]++, 0);
            assert_int_equal(met[pairing.second][pairing.first]++, 0);
            lead[pairing.first]++;
            lead[pairing.second]--;
        }
        for (int player = 1; player <= players; player++)
            assert_int_equal(ABS(lead[player]), (players - 1) % 2);
    }
}

static void more_than_eight_are_dealt_to_and_fro_into_groups(void **fixture)
{
    assert_int_equal(round_robin_groups(8, 8), 1);
    assert_int_equal(round_robin_groups(9, 8), 2);
    assert_int_equal(round_robin_groups(40, 8), 5);
    const int groups[] = {1, 2, 3, 3, 2, 1, 1, 2};
    for (int rank = 1; rank <= 8; rank++)
        assert_int_equal(round_robin_group_of(rank, 3), groups[rank - 1]);
}

static void assert_ranking(const Outcome *outcomes, size_t count, int struck, const char *expected)
{
    Tally tallies[4] = {0};
    if (struck)
        tallies[struck - 1].struck = true;
    round_robin_rank(&(GroupState){4, false, outcomes, count}, tallies);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 4; i++)
        g_string_append_printf(text, "%s#%d %g/%g/%d", i ? ", " : "", tallies[i].place,
                               tallies[i].halves / 2.0, tallies[i].quarters / 4.0, tallies[i].wins);
    assert_string_equal(text->str, expected);
}

static void equal_points_go_by_sonneborn_berger(void **fixture)
{
    const Outcome games[] = {{1, 4, 0}, {2, 3, 2}, {4, 3, 0}, {1, 2, 2}, {2, 4, 2}, {3, 1, 0}};
    assert_ranking(games, 6, 0, "#1 2/3/2, #2 2/2/2, #4 1/1/1, #3 1/2/1");
    assert_ranking(games, 6, 4, "#1 2/1/2, #2 1/0/1, #3 0/0/0, #0 0/0/0");
}

static void then_wins_decide_and_then_the_place_is_shared(void **fixture)
{
    const Outcome games[] = {{1, 4, 1}, {2, 3, 2}, {4, 3, 1}, {1, 2, 1}, {2, 4, 0}, {3, 1, 1}};
    assert_ranking(games, 6, 0, "#2 1.5/2.25/0, #3 1.5/1.75/1, #4 1/1.75/0, #1 2/2.75/1");
    const Outcome circle[] = {{1, 4, 1}, {2, 3, 2}, {4, 3, 0}, {1, 2, 1}, {2, 4, 0}, {3, 1, 1}};
    assert_ranking(circle, 6, 0, "#4 1.5/2.25/0, #1 1.5/2.25/1, #1 1.5/2.25/1, #1 1.5/2.25/1");
}

static void withdrawing_before_half_the_games_strikes(void **fixture)
{
    assert_true(round_robin_strikes(1, 3));
    assert_false(round_robin_strikes(2, 3));
    assert_false(round_robin_strikes(2, 4));
    assert_false(round_robin_strikes(0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seats_follow_the_berger_tables),
        cmocka_unit_test(everyone_meets_once_and_starts_half_their_games),
        cmocka_unit_test(more_than_eight_are_dealt_to_and_fro_into_groups),
        cmocka_unit_test(equal_points_go_by_sonneborn_berger),
        cmocka_unit_test(then_wins_decide_and_then_the_place_is_shared),
        cmocka_unit_test(withdrawing_before_half_the_games_strikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
