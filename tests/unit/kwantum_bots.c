/* The Kwantumspel's strong and master. tests/unit/bots.c has what holds for all bots. */
#include "engine/bots/bot.h"
#include "engine/bots/selfplay.h"
#include "engine/kwantum/master.h"
#include "tests/support/kwantum.h"
#include "tests/support/playout.h"

static uint64_t play_games(const char *options, const char *bots, long budget, int games,
                           Tally *tally)
{
    g_auto(GStrv) names = g_strsplit(bots, ",", -1);
    g_auto(Setup) setup = {0};
    g_auto(Selfplay) selfplay = {0};
    kwantum_test_setup(&setup, options);
    assert_true(selfplay_init(&selfplay, &setup, names, NULL));
    selfplay.budget = budget;
    uint64_t fingerprint = 0;
    for (int number = 0; number < games; number++)
        fingerprint ^= selfplay_game(&selfplay, number, tally, NULL);
    return fingerprint;
}

static void strong_plays_the_games_that_it_played_when_released(void **fixture)
{
    static const struct {
        const char *options;
        long budget;
        uint64_t fingerprint;
    } GAMES[] = {
        {"rules=2", 0, 0x9e277e98838c4165U},
        {"rules=1", 1000, 0x383ea3c4bbbf7621U},
        {"rules=2 variant=spinunit field=closed start=straight", 1000, 0xb6c00d9c827b6962U},
        {"rules=2 variant=domino", 1000, 0x3874aa80314e1572U},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(GAMES); i++)
        assert_int_equal(
            play_games(GAMES[i].options, "strong,greedy", GAMES[i].budget, 1, &(Tally){0}),
            GAMES[i].fingerprint);
}

static void master_beats_strong_on_the_same_small_budget(void **fixture)
{
    Tally tally = {0};
    play_games("rules=2", "master,strong", 500, 16, &tally);
    assert_true(tally.wins[0] > 2 * tally.wins[1]);
}

static const Kwantum *running_game(const Moment *moment)
{
    bool runs = moment->kind == &KWANTUM && moment->status.on_turn;
    return runs ? &kwantum_view(moment->view)->game : NULL;
}

static bool check_advance(const Action *action, void *position)
{
    Kwantum after;
    Position next, afresh;
    kwantum_advance(position, action, &after, &next);
    if (after.ending)
        return true;
    kwantum_position(&after, &afresh);
    assert_int_equal(next.seat, afresh.seat);
    assert_int_equal(next.own, afresh.own);
    assert_int_equal(next.leaders, afresh.leaders);
    assert_memory_equal(&next.ban, &afresh.ban, sizeof next.ban);
    assert_memory_equal(next.block, afresh.block, sizeof next.block);
    assert_int_equal(kwantum_estimate(&KWANTUM_WEIGHTS, &next),
                     kwantum_estimate(&KWANTUM_WEIGHTS, &afresh));
    return true;
}

static void check_advances(const Moment *moment)
{
    Position position;
    if (!running_game(moment))
        return;
    kwantum_position(running_game(moment), &position);
    kwantum_each_action(&position, check_advance, &position);
}

static void advancing_gives_the_position_that_is_worked_out_afresh(void **fixture)
{
    playout_each(16, 6, check_advances);
}

static void check_features(const Moment *moment)
{
    Position position;
    Features features;
    if (!running_game(moment))
        return;
    kwantum_position(running_game(moment), &position);
    kwantum_features(&position, &features);
    const int *score = moment->status.score, seat = position.seat;
    assert_int_equal(features.lead, score[seat - 1] - score[other_seat(seat) - 1]);
    assert_in_range(features.count, PIECES, MOST_PRESENT - 1);
    for (int i = 0; i < features.count; i++)
        assert_in_range(features.present[i].feature, 0, FEATURES - 1);
    Candidate best = kwantum_best(&position, moment->rng, (Thinking){&KWANTUM_WEIGHTS, 200});
    assert_true(ABS(best.lead) <= 2 * ESTIMATE_LIMIT);
}

static void features_hold_the_real_lead_and_a_search_ends_on_a_possible_one(void **fixture)
{
    playout_each(16, 3, check_features);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strong_plays_the_games_that_it_played_when_released),
        cmocka_unit_test(master_beats_strong_on_the_same_small_budget),
        cmocka_unit_test(advancing_gives_the_position_that_is_worked_out_afresh),
        cmocka_unit_test(features_hold_the_real_lead_and_a_search_ends_on_a_possible_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
