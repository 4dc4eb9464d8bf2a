/* The short cuts past a second replay give what that replay would. */
#include "daemon/club/play.h"
#include "daemon/query/summary.h"
#include "tests/support/club.h"

static void every_earlier_position_is_that_of_a_shorter_replay(void **fixture)
{
    Id id = test_start(*fixture, "qwirkle", "", ANN, BOB);
    for (int i = 0; i < 4; i++)
        test_move(*fixture, id);
    g_autoptr(Game) game = test_game(*fixture, id);
    g_auto(Reading) reading = reading_begin(*fixture, 0);
    for (guint events = 0; events <= game->events->len; events++) {
        g_autoptr(Play) before = game_play_before(game, events);
        g_autoptr(Game) shorter = game_load_until(reading.db, id, (int)events, NULL);
        assert_memory_equal(before->state, shorter->play->state, game->kind->state_size);
    }
}

/* Takes over `game`. */
static void assert_seen_as_if_loaded(Club *club, Game *game, Id asker)
{
    g_auto(Reading) reading = reading_begin(club, asker);
    g_autoptr(Sight) loaded = sight_open(&reading, game->row.id, NULL);
    g_autoptr(Sight) kept = sight_open_after_act(&reading, game, NULL);
    json_auto_t *expected = sight_summary(loaded), *given = sight_summary(kept);
    assert_true(json_equal(expected, given));
}

static void a_game_from_an_act_is_seen_with_its_end_and_by_the_asker(void **fixture)
{
    for (Id asker = ANN; asker <= CAS; asker++) {
        Game *game = test_game(*fixture, test_start(*fixture, "qwirkle", "", ANN, BOB));
        assert_acts(*fixture, BOB, club_resign(act, game, error));
        assert_seen_as_if_loaded(*fixture, game, asker);
    }
}

static void a_game_that_has_moved_on_since_the_act_is_seen_as_it_is_now(void **fixture)
{
    Id id = test_start(*fixture, "qwirkle", "", ANN, BOB);
    Game *overtaken = test_game(*fixture, id);
    test_move(*fixture, id);
    assert_seen_as_if_loaded(*fixture, overtaken, ANN);
}

static void a_replay_made_ahead_does_not_let_a_passed_turn_be_played(void **fixture)
{
    Id id = test_start(*fixture, "qwirkle", "", ANN, BOB);
    Game *ahead = test_game(*fixture, id);
    test_move(*fixture, id);
    g_autoptr(Game) game = NULL;
    assert_acts(*fixture, ANN, (game = club_own_game_ahead(act, id, ahead, error)) != NULL);
    assert_int_equal(play_status(game->play).turn, 2);
    assert_act_refused(*fixture, ANN, club_play(act, game, 1, "swap 1", error), "game.turn_passed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(every_earlier_position_is_that_of_a_shorter_replay),
        club_test(a_game_from_an_act_is_seen_with_its_end_and_by_the_asker),
        club_test(a_game_that_has_moved_on_since_the_act_is_seen_as_it_is_now),
        club_test(a_replay_made_ahead_does_not_let_a_passed_turn_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
