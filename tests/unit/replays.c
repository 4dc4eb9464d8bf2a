/* An earlier position of a loaded game is what a shorter replay gives. */
#include "daemon/club/game.h"
#include "daemon/query/game_json.h"
#include "tests/support/club.h"

static void every_earlier_position_is_that_of_a_shorter_replay(void **fixture)
{
    Id id = test_start(*fixture, "qwirkle", "", ANN, BOB);
    for (int i = 0; i < 4; i++)
        test_move(*fixture, id);
    g_autoptr(Game) game = test_game(*fixture, id);
    g_auto(ReadTx) tx = read_begin(*fixture, 0);
    for (guint events = 0; events <= game->events->len; events++) {
        g_autoptr(Play) before = game_play_before(game, events);
        g_autoptr(Game) shorter = game_load_until(tx.db, id, (int)events, NULL);
        assert_memory_equal(before->state, shorter->play->state, game->kind->state_size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(every_earlier_position_is_that_of_a_shorter_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
