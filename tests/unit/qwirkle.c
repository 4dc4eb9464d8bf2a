/* What transcripts can't show: reasons, warnings, pictures, and what bots build on. */
#include "engine/qwirkle/qwirkle.h"

#include "daemon/view/picture.h"
#include "engine/qwirkle/draft.h"
#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/motion.h"
#include "engine/qwirkle/presentation.h"
#include "tests/support/playout.h"
#include "tests/support/qwirkle.h"
#include "tests/support/spoken.h"
#include "tests/support/test.h"

#define FOUR_REDS "red-circle@0,0 red-cross@1,0 red-diamond@2,0 red-square@3,0"

static void assert_says(const json_t *said, Language language, const char *expected)
{
    g_autofree char *text = words_say(&(Locale){language}, said);
    assert_spoken(said);
    if (!g_str_has_prefix(text, expected))
        fail_msg("\"%s\" does not start with \"%s\"", text, expected);
}

static void assert_refusal_says(const char *moves, const char *move, const char *expected)
{
    g_autoptr(Play) play = qwirkle_after("hands=open", moves);
    g_autoptr(GError) error = NULL;
    assert_false(play_move(play, move, &error));
    assert_says(refusal_phrase(error), LANGUAGE_EN, expected);
}

static void a_refusal_names_the_rule_and_the_squares(void **fixture)
{
    static const char *const CASES[][2] = {
        {"red-circle@4,0", "Row M50 to P50 already has a red circle."},
        {"red-star@4,0 red-star@5,0", "Row M50 to R50 would have a red star twice."},
        {"blue-star@0,1", "The blue star and the red circle can’t both be in row M50 to M51."},
        {"red-star@-1,0 red-clover@4,0 red-star@5,0", "Row L50 to R50 would have 7 tiles."},
        {"red-star@1,0", "The red cross already lies on N50."},
        {"red-star@4,0 red-clover@4,0", "You put two tiles on Q50."},
        {"red-star@4,0 red-clover@5,1", "Q50 and R51 are not in one row."},
        {"red-star@4,0 red-clover@6,0", "Your tiles leave a hole on R50."},
        {"red-star@4,1", "Q51 doesn’t touch any tile."},
        {"swap red-star", "This game only keeps score."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_refusal_says(FOUR_REDS, CASES[i][0], CASES[i][1]);
}

static json_t *tell(const char *moves, const char *canonical)
{
    g_autofree View *view = qwirkle_view_after("hands=open", moves);
    Move move = {0};
    assert_true(QWIRKLE.parse_move(canonical, &move, NULL) &&
                QWIRKLE.check_move(view, &move, NULL));
    return QWIRKLE.describe_move(view, &move);
}

static void a_row_of_five_warns_while_its_last_tile_is_out_there(void **fixture)
{
    json_auto_t *open = tell(FOUR_REDS ";red-clover@0,1", "red-star@4,0");
    json_auto_t *safe =
        tell(FOUR_REDS ";red-clover@0,1;red-clover@2,1;red-clover@1,-1", "red-star@4,0");
    assert_says(
        json_object_get(open, "warnings"), LANGUAGE_EN,
        "Row M50 to Q50 will have five tiles. Whoever has the red clover can make it a Qwirkle, and 2 of");
    assert_int_equal(json_array_size(json_object_get(safe, "warnings")), 0);
}

static void a_qwirkle_is_told_with_its_rows(void **fixture)
{
    json_auto_t *told = tell(FOUR_REDS, "red-star@-1,0 red-clover@4,0");
    json_object_set_new(json_object_get(told, "sentence"), "player", json_string("Ann"));
    assert_says(json_object_get(told, "sentence"), test_dutch(),
                "Qwirkle! Ann legde rode ster op L50 en rode klaver op Q50 aan, voor 12 punten.");
    assert_says(json_object_get(told, "steps"), LANGUAGE_EN, "Row L50 to Q50 is a Qwirkle");
}

static void others_learn_only_how_many_tiles_were_swapped(void **fixture)
{
    g_autoptr(Play) play = qwirkle_after("", PURPLE_OPENING);
    g_autofree View *view = play_view(play, 1);
    Move move = {0};
    assert_true(QWIRKLE.parse_move("swap red-circle red-square", &move, NULL));
    g_autofree char *text = move_text(&QWIRKLE, &move, MOVE_PUBLIC);
    json_auto_t *told = json_pack("[o, o]", QWIRKLE.describe_move(view, &move),
                                  QWIRKLE.name_move(&move, MOVE_PUBLIC));
    g_autofree char *dumped = json_dumps(told, 0);
    assert_string_equal(text, "swap 2");
    assert_null(strstr(dumped, "red"));
}

static void the_sketch_names_squares_and_flags_the_last_move(void **fixture)
{
    g_autofree View *view = qwirkle_view_after("hands=open", FOUR_REDS ";yellow-square@3,1");
    g_autoptr(GString) sketch = g_string_new(NULL);
    Move last = {0};
    QWIRKLE.parse_move("yellow-square@3,1", &last, NULL);
    QWIRKLE.write_diagram(view, &(Scene){&last, 1}, test_dutch(), sketch);
    assert_string_equal(sketch->str, "   L  M  N  O  P  Q\n"
                                     "49 .  .  .  .  .  .\n"
                                     "50 .  Ro Rx Rd Rv .\n"
                                     "51 .  .  .  .  Ev*.\n"
                                     "52 .  .  .  .  .  .\n"
                                     "   L  M  N  O  P  Q\n");
}

/* The drafts that tapping the table leads to, each in brackets. */
static void assert_table_taps(const char *moves, const char *draft, const char *expected)
{
    g_autofree View *view = qwirkle_view_after("", moves);
    g_autoptr(Canvas) canvas = canvas_new();
    g_autoptr(GString) drafts = g_string_new(NULL);
    QWIRKLE.draw(view, &(Scene){.draft = draft}, canvas);
    const Shapes *shapes = &g_array_index(canvas->panels, Panel, 0).shapes;
    for (guint i = 0; i < shapes->count; i++) {
        Shape shape = shapes->at[i];
        if (shape.kind == SHAPE_GROUP && shape.text)
            g_string_append_printf(drafts, "[%s]", shape.text);
    }
    assert_string_equal(drafts->str, expected);
}

static void a_tapped_tile_shows_where_it_fits_and_can_be_taken_back(void **fixture)
{
    assert_table_taps(PURPLE_OPENING, "1", "[1.M49][1.M51]");
    assert_table_taps(PURPLE_OPENING, "1.M51_2", "[1.M51_2.L51][]");
    assert_table_taps(PURPLE_OPENING, "1.M51_2.L51", "[1.M51][]");
    assert_table_taps(PURPLE_OPENING, "5", "");
    assert_table_taps(PURPLE_OPENING, "5.M51_1", "");
}

static void only_tiles_of_a_longest_row_can_be_tapped_into_the_opening(void **fixture)
{
    assert_table_taps("", "2", "");
    assert_table_taps("", "6", "[6.M50]");
    assert_table_taps("", "6.M50_1", "[]");
    assert_table_taps("", "6.M50_4", "[6.M50_4.M49][6.M50_4.L50][][6.M50_4.N50][6.M50_4.M51]");
}

static void check_examples(const Moment *moment)
{
    json_auto_t *described = moment->kind == &QWIRKLE ? QWIRKLE.describe(moment->view) : NULL;
    EACH_ITEM(example, json_object_get(described, "examples")) {
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autofree char *typed =
                words_say(&(Locale){language}, json_object_get(example, "typed"));
            assert_true(QWIRKLE.read_move(moment->view, typed, &(Move){0}, NULL));
        }
    }
}

static void the_examples_can_be_read(void **fixture)
{
    playout_each(3, 3, check_examples);
}

static bool judge_agrees(const Turn *turn, int points, void *data)
{
    const QwirkleView *view = data;
    Legality legality;
    assert_true(qwirkle_judge(&view->common, &view->hand, turn, &legality));
    assert_int_equal(points, qwirkle_rows_points(&legality.rows));
    return true;
}

static void check_listed_points(const Moment *moment)
{
    const QwirkleView *view = qwirkle_seen(moment->view);
    if (moment->kind == &QWIRKLE && moment->listed && moment->status.on_turn)
        qwirkle_each_turn(&view->common, &view->hand, judge_agrees, (void *)view);
}

static void turns_are_listed_with_the_points_that_the_judge_gives(void **fixture)
{
    playout_each(6, 1, check_listed_points);
}

static bool keep_most(const Turn *turn, int points, void *most)
{
    *(int *)most = MAX(*(int *)most, points);
    return true;
}

static void assert_best(const QwirkleView *view)
{
    Turn best = {0};
    int most = 0;
    qwirkle_each_turn(&view->common, &view->hand, keep_most, &most);
    assert_int_equal(qwirkle_best_placement(&view->common.table, hand_set(&view->hand), &best),
                     most);
    if (most)
        judge_agrees(&best, most, (void *)view);
}

/* Dealt hands seldom make long rows, so it also tries three to five tiles of one family. */
static void check_best(const Moment *moment)
{
    if (moment->kind != &QWIRKLE || !moment->listed || !moment->status.on_turn)
        return;
    QwirkleView view = *qwirkle_seen(moment->view);
    assert_best(&view);
    TileSet tiles = tile_family(rng_below(moment->rng, FAMILIES));
    view.hand = (Hand){0};
    for (; tiles; tiles &= tiles - 1)
        qwirkle_hand_add(&view.hand, tiles_first(tiles));
    for (int fewer = 1 + rng_below(moment->rng, 3); fewer > 0; fewer--)
        qwirkle_hand_take(&view.hand, view.hand.tiles[rng_below(moment->rng, view.hand.count)]);
    assert_best(&view);
}

static void the_best_placement_has_the_most_points_of_all(void **fixture)
{
    playout_each(6, 1, check_best);
}

static void twenty_turns_without_a_tile_end_a_game_for_two(void **fixture)
{
    g_autoptr(Play) play = qwirkle_after("", PURPLE_OPENING);
    for (int swaps = 0; swaps < 20; swaps++) {
        g_autofree View *view = play_view(play, play_status(play).on_turn);
        Event event = {EVENT_MOVE, play_status(play).on_turn};
        assert_true(QWIRKLE.read_move(view, "swap 1", &event.move, NULL));
        assert_true(play_apply(play, &event, NULL));
    }
    g_autofree View *view = play_view(play, 0);
    json_auto_t *described = QWIRKLE.describe(view);
    assert_int_equal(play_status(play).place[0], 1);
    assert_says(json_object_get(described, "notes"), LANGUAGE_EN,
                "The game ended because no tile was placed in 20 turns.");
}

/* With a prefix to its ids, even an empty one, a page writes every group anew. */
static void unseen_tiles_that_are_remembered_are_those_of_this_position(void **fixture)
{
    g_autoptr(Play) play = qwirkle_after("", "");
    for (int seat; (seat = play_status(play).on_turn);) {
        g_autofree View *view = play_view(play, seat);
        g_autoptr(Canvas) canvas = canvas_new();
        QWIRKLE.draw(view, &(Scene){0}, canvas);
        Locale locale = {seat == 1 ? LANGUAGE_EN : test_dutch()};
        json_auto_t *remembered = picture_for_page(canvas, NULL, &locale);
        json_auto_t *anew = picture_for_page(canvas, &(SvgPage){.id_prefix = ""}, &locale);
        assert_int_equal(json_array_size(json_object_get(anew, "aids")), 1);
        assert_true(json_equal(remembered, anew));
        g_autoptr(GPtrArray) legal = view_legal_moves(&QWIRKLE, view);
        assert_true(play_move(play, legal->pdata[0], NULL));
    }
}

static size_t squares_that_take(const QwirkleView *view, int pick)
{
    size_t count = 0;
    Area area = qwirkle_playing_area(&view->common.table, &(Turn){TURN_PLACE});
    for (Square square = area.least; area_holds(area, square); square = area_next(area, square))
        count += qwirkle_draft_tap_square(view, &(Draft){TURN_PLACE, .holding = pick}, square);
    return count;
}

static void looking_ahead_lists_every_square_that_takes_a_tile(void **fixture)
{
    g_autoptr(Play) play = qwirkle_after("", "");
    for (int seat; (seat = play_status(play).on_turn);) {
        g_autofree View *any = play_view(play, seat);
        const QwirkleView *view = qwirkle_seen(any);
        json_auto_t *ahead = QWIRKLE.look_ahead(any, "");
        const json_t *picks = json_object_get(json_object_get(ahead, "picks"), "");
        for (int pick = 1; pick <= view->hand.count; pick++) {
            const json_t *listed = json_object_get(picks, qwirkle_pick_name(view, pick).text);
            assert_int_equal(json_array_size(json_array_get(listed, 2)),
                             squares_that_take(view, pick));
        }
        g_autoptr(GPtrArray) legal = view_legal_moves(&QWIRKLE, any);
        assert_true(play_move(play, legal->pdata[0], NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_names_the_rule_and_the_squares),
        cmocka_unit_test(a_row_of_five_warns_while_its_last_tile_is_out_there),
        cmocka_unit_test(a_qwirkle_is_told_with_its_rows),
        cmocka_unit_test(others_learn_only_how_many_tiles_were_swapped),
        cmocka_unit_test(the_sketch_names_squares_and_flags_the_last_move),
        cmocka_unit_test(a_tapped_tile_shows_where_it_fits_and_can_be_taken_back),
        cmocka_unit_test(only_tiles_of_a_longest_row_can_be_tapped_into_the_opening),
        cmocka_unit_test(unseen_tiles_that_are_remembered_are_those_of_this_position),
        cmocka_unit_test(looking_ahead_lists_every_square_that_takes_a_tile),
        cmocka_unit_test(the_examples_can_be_read),
        cmocka_unit_test(turns_are_listed_with_the_points_that_the_judge_gives),
        cmocka_unit_test(the_best_placement_has_the_most_points_of_all),
        cmocka_unit_test(twenty_turns_without_a_tile_end_a_game_for_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
