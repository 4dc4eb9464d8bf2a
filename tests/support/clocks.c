#include "tests/support/clocks.h"

#include "daemon/query/clock.h"

/* The tiles decide who begins, so this looks for a seed with which seat 1 does. */
static json_t *options_for_ann(const char *kind, int seats)
{
    for (int number = 1;; number++) {
        g_autofree char *seed = g_strdup_printf("%064x", number);
        g_auto(Setup) setup = {0};
        assert_true(setup_check(&setup, game_kind_find(kind, NULL), NULL, seats, seed, NULL));
        g_autoptr(Play) play = play_new(&setup, NULL);
        if (play_status(play).on_turn == 1)
            return json_pack("{s:s}", "seed", seed);
    }
}

Id test_start_timed(Club *club, const char *kind, const char *clock, int seats)
{
    json_auto_t *options = options_for_ann(kind, seats);
    GamePlan plan = {kind, options, seats, {ANN, BOB, CAS, DEE}, clock};
    Id id = 0;
    assert_acts(club, 0, (id = club_start(tx, &plan, error)) != 0);
    return id;
}

Time test_deadline(Club *club, Id id)
{
    g_autoptr(Game) game = test_game(club, id);
    g_auto(ReadTx) tx = read_begin(club, ANN);
    json_auto_t *clock = query_clock(&tx, &game->row);
    return field_int(clock, "deadline");
}

Ending test_ending(Club *club, Id id)
{
    g_autoptr(Game) game = test_game(club, id);
    return game->row.ending;
}

void assert_times_out_after(Club *club, Id id, Time deadline)
{
    assert_int_equal(test_deadline(club, id), deadline);
    test_wait(club, deadline - club->fixed_time);
    assert_int_equal(test_ending(club, id), ENDING_NONE);
    test_wait(club, HOUR);
    g_autoptr(Game) game = test_game(club, id);
    assert_int_equal(game->row.ending, ENDING_TIMEOUT);
    assert_int_equal(game->row.ended, deadline + 1);
}
