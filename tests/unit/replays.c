/* The short cuts past a second replay give what that replay would. */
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

static void assert_answers_as_if_loaded(Club *club, Id id)
{
    for (;; club->fixed_time += HOUR) {
        g_autoptr(Game) game = test_game(club, id);
        Id mover = game->row.seat[game->row.on_turn - 1].member;
        g_autofree View *view = play_view(game->play, game->row.on_turn);
        g_autoptr(GPtrArray) legal = view_legal_moves(game->kind, view);
        assert_acts(club, mover, club_play(tx, game, game->row.turn, legal->pdata[0], error));
        if (game->row.ending || game->row.turn > 12)
            return;
        g_auto(ReadTx) tx = read_begin(club, mover);
        g_autoptr(GameView) loaded = game_view_load(&tx, id, NULL);
        ClockFigures clock = query_clock_figures(&tx, &game->row);
        json_auto_t *expected = game_view_for_api(loaded);
        json_auto_t *given = summary_after_move(mover, g_steal_pointer(&game), &clock);
        assert_true(json_equal(expected, given));
    }
}

static void a_move_is_answered_with_what_a_new_reading_gives(void **fixture)
{
    assert_answers_as_if_loaded(*fixture, test_start(*fixture, "qwirkle", "", ANN, BOB));
    assert_answers_as_if_loaded(*fixture, test_start(*fixture, "kwantum", "", ANN, BOB));
}

static void a_replay_made_ahead_does_not_let_a_passed_turn_be_played(void **fixture)
{
    Id id = test_start(*fixture, "qwirkle", "", ANN, BOB);
    Game *ahead = test_game(*fixture, id);
    test_move(*fixture, id);
    g_autoptr(Game) game = NULL;
    assert_acts(*fixture, ANN, (game = club_own_game_ahead(tx, id, ahead, error)) != NULL);
    assert_int_equal(play_status(game->play).turn, 2);
    assert_act_refused(*fixture, ANN, club_play(tx, game, 1, "swap 1", error), "game.turn_passed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(every_earlier_position_is_that_of_a_shorter_replay),
        club_test(a_move_is_answered_with_what_a_new_reading_gives),
        club_test(a_replay_made_ahead_does_not_let_a_passed_turn_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
