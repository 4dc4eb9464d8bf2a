/* What Qwirkle's strong bot sees that greedy doesn't. */
#include "engine/bots/bot.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/state.h"
#include "tests/support/qwirkle.h"
#include "tests/support/test.h"

static Move parsed(const char *canonical)
{
    Move move = {0};
    assert_true(QWIRKLE.parse_move(canonical, &move, NULL));
    return move;
}

/* The second turn of a game that opened with `row`, for someone who holds `tiles`. */
static View *view_with(const char *row, const char *tiles)
{
    g_autofree char *all = g_strconcat("swap ", tiles, NULL);
    Move named = parsed(all);
    Turn held = turn_from_move(&named);
    QwirkleView *view = (QwirkleView *)qwirkle_view_after("hands=open", row);
    for (int i = 0; i < held.count; i++)
        qwirkle_hand_add(&view->hand, held.tiles[i]);
    view->common.open_hands = false;
    view->common.in_hand[0] = view->common.in_hand[1] = FULL_HAND;
    view->common.in_bag = (uint8_t)(ALL_COPIES - 2 * FULL_HAND - view->common.table.tile_count);
    return (View *)view;
}

static Turn turn_of(const char *bot, const View *view)
{
    Move move = bot_find(&QWIRKLE, bot, NULL)->choose(view, &(Rng){1}, 0);
    return turn_from_move(&move);
}

#define FOUR_REDS "red-circle@0,0 red-cross@1,0 red-diamond@2,0 red-square@3,0"

static void it_swaps_a_hand_of_duplicates_rather_than_score_two_points(void **fixture)
{
    g_autofree View *view =
        view_with(FOUR_REDS, "blue-cross blue-cross blue-cross green-star green-star green-star");
    assert_int_equal(turn_of("greedy", view).kind, TURN_PLACE);
    assert_int_equal(turn_of("strong", view).kind, TURN_SWAP);
}

static void it_gives_up_a_point_rather_than_leave_a_row_of_five(void **fixture)
{
    g_autofree View *view = view_with(
        FOUR_REDS, "red-star blue-cross green-cross yellow-cross orange-clover purple-diamond");
    Turn greedy = turn_of("greedy", view), strong = turn_of("strong", view);
    assert_int_equal(greedy.tiles[0], tile_of(0, 4));
    assert_int_equal(strong.kind, TURN_PLACE);
    assert_int_not_equal(strong.y[0], 0);
}

static void a_review_shows_a_missed_qwirkle_and_approves_of_one_that_was_made(void **fixture)
{
    g_autofree View *view = view_with(
        FOUR_REDS, "red-star red-clover blue-cross green-circle yellow-square purple-diamond");
    Move wasted = parsed("red-star@0,1 red-clover@0,2"),
         whole = parsed("red-star@-1,0 red-clover@4,0");
    Advice advice;
    assert_true(bot_review(&QWIRKLE, view, &wasted, &advice));
    Turn better = turn_from_move(&advice.move);
    assert_true(better.count == 2 && better.y[0] == 0 && better.y[1] == 0);
    assert_in_range(advice.points, 3, 12);
    assert_false(bot_review(&QWIRKLE, view, &whole, &advice));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_swaps_a_hand_of_duplicates_rather_than_score_two_points),
        cmocka_unit_test(it_gives_up_a_point_rather_than_leave_a_row_of_five),
        cmocka_unit_test(a_review_shows_a_missed_qwirkle_and_approves_of_one_that_was_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
