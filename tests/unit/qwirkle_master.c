/* What Qwirkle's master infers, and what its weights are worth. */
#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/guess.h"
#include "engine/qwirkle/master.h"
#include "engine/qwirkle/qwirkle.h"
#include "tests/support/test.h"

static void start_game(QwirkleState *state, int seats, Rng *rng)
{
    memset(state, 0, sizeof *state);
    qwirkle_start(state, seats, "", false);
    qwirkle_redeal(state, rng);
}

static void movers_view(const QwirkleState *state, QwirkleView *view)
{
    QWIRKLE.view((const State *)state, state->common.on_turn, (View *)view);
}

static void the_table_before_the_last_placement_is_found_again(void **fixture)
{
    Rng rng = {1};
    QwirkleState state;
    for (start_game(&state, 3, &rng); state.common.on_turn;) {
        Table was = state.common.table, found;
        qwirkle_play_greedily(&state);
        qwirkle_table_before(&state.common, &found);
        assert_int_equal(found.tile_count, was.tile_count);
        assert_int_equal(found.gap_count, was.gap_count);
        for (int seat = 0; seat < 3; seat++) {
            TileSet held = hand_set(&state.hands[seat]);
            assert_int_equal(qwirkle_best_placement(&found, held, &(Turn){0}),
                             qwirkle_best_placement(&was, held, &(Turn){0}));
        }
    }
}

static void assert_has_every_tile(const QwirkleState *state, const Common *real)
{
    int copies[TILES] = {0};
    assert_int_equal(state->common.in_bag, real->in_bag);
    for (int i = 0; i < state->common.in_bag; i++)
        copies[state->bag[i]]++;
    for (int seat = 0; seat < real->seats; seat++) {
        assert_int_equal(state->hands[seat].count, real->in_hand[seat]);
        for (int i = 0; i < state->hands[seat].count; i++)
            copies[state->hands[seat].tiles[i]]++;
    }
    for (int tile = 0; tile < TILES; tile++)
        assert_int_equal(copies[tile] + real->table.copies[tile], COPIES);
}

static int tiles_in_common(const QwirkleState *one, const QwirkleState *other, int seat)
{
    return tiles_count(hand_set(&one->hands[seat - 1]) & hand_set(&other->hands[seat - 1]));
}

static void guesses_are_whole_deals_and_nearer_the_real_hand_than_deals_by_lot(void **fixture)
{
    Rng rng = {2};
    int by_guess = 0, by_lot = 0;
    QwirkleState state, dealt;
    QwirkleView view;
    Guesses guesses;
    for (int game = 0; game < 12; game++)
        for (start_game(&state, 2 + game % 3, &rng); state.common.on_turn;
             qwirkle_play_greedily(&state)) {
            movers_view(&state, &view);
            qwirkle_guesses_make(&guesses, &view, 100, &rng);
            for (int i = 0; guesses.count && i < 40; i++) {
                qwirkle_guess(&guesses, &view, &rng, &dealt);
                assert_has_every_tile(&dealt, &state.common);
                by_guess += tiles_in_common(&dealt, &state, state.common.last.seat);
                qwirkle_sample(&view, &rng, &dealt);
                by_lot += tiles_in_common(&dealt, &state, state.common.last.seat);
            }
        }
    assert_true(by_guess > by_lot + by_lot / 50);
}

static void it_moves_legally_after_the_last_player_has_left(void **fixture)
{
    Rng rng = {3};
    QwirkleState state;
    QwirkleView view;
    start_game(&state, 3, &rng);
    qwirkle_play_greedily(&state);
    qwirkle_leave(&state, state.common.last.seat);
    movers_view(&state, &view);
    Move move = qwirkle_choose_master((View *)&view, &rng, 500);
    assert_true(QWIRKLE.check_move((View *)&view, &move, NULL));
}

/* The weights must belong to the features: after a change to those, this fails until a new fit. */
static void the_weights_alone_outscore_greedy(void **fixture)
{
    enum { GAMES = 200, TURNS_WEIGHED = 20 };
    Rng rng = {4};
    int lead = 0;
    QwirkleState state;
    for (int game = 0; game < GAMES; game++) {
        int seat = 1 + game % 2;
        for (start_game(&state, 2, &rng); state.common.on_turn;) {
            if (state.common.on_turn != seat) {
                qwirkle_play_greedily(&state);
                continue;
            }
            Candidate best[TURNS_WEIGHED];
            qwirkle_rank_by_weights(&state.common, &state.hands[seat - 1], &QWIRKLE_WEIGHTS, best,
                                    TURNS_WEIGHED);
            qwirkle_play(&state, &best->turn, best->points);
        }
        lead += qwirkle_lead_of(&state.common, seat);
    }
    assert_true(lead > GAMES * 5 * POINT); /* it is about 10 points a game */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_before_the_last_placement_is_found_again),
        cmocka_unit_test(guesses_are_whole_deals_and_nearer_the_real_hand_than_deals_by_lot),
        cmocka_unit_test(it_moves_legally_after_the_last_player_has_left),
        cmocka_unit_test(the_weights_alone_outscore_greedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
