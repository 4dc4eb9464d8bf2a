/* Moves as people type them, and what they are told when a move won't do. */
#include "tests/support/kwantum.h"

/* Rows of a line and what it reads as: canonical text, or the code of its refusal. */
typedef const char *const Row[2];

static void assert_rows(const char *options, const char *moves, Row *rows, size_t count)
{
    g_autoptr(Play) play = kwantum_test_game(options, moves);
    g_autofree View *view = kwantum_test_view(play);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GError) error = NULL;
        Move move;
        g_autofree char *got = KWANTUM.read_move(view, rows[i][0], &move, &error)
                                   ? move_text(&KWANTUM, &move, MOVE_CANONICAL)
                                   : g_strdup(error->message);
        if (!g_str_equal(got, rows[i][1]))
            fail_msg("\"%s\" reads as %s, not %s", rows[i][0], got, rows[i][1]);
        for (Language each = 0; error && !refusal_is(error, "typed.no_move") && each < LANGUAGES;
             each++)
            g_free(kwantum_test_words(refusal_phrase(error), each));
    }
}

#define assert_readings(options, moves, ...)                                                       \
    assert_rows(options, moves, (Row[]){__VA_ARGS__}, G_N_ELEMENTS(((Row[]){__VA_ARGS__})))

static void a_lay_reads_in_both_languages_and_any_order(void **fixture)
{
    assert_readings("", "lay Y1 0,0 N; lay P4 1,0 N", {"lay Y3 M51 north", "lay Y3 0,1 N"},
                    {"leg geel 3 M51 noord", "lay Y3 0,1 N"},
                    {"Ik leg de gele drie op m 51, richting oost.", "lay Y3 0,1 E"},
                    {"zet G3 op L50 Z", "lay Y3 -1,0 S"}, {"LAY y3 -1,0 w", "lay Y3 -1,0 W"},
                    {"yellow3 facing west on N49", "lay Y3 1,-1 W"},
                    {"lay 3 M51 up, white spin", "lay Y3 0,1 N"},
                    {"lay Y3 north", "kwantum.typed.which_square"},
                    {"lay Y3 M51", "kwantum.typed.which_facing"},
                    {"leg G3 M51 zw", "kwantum.typed.which_facing"},
                    {"lay Y3 M51 N51 north", "kwantum.typed.two_places"},
                    {"lay Y3 M51 nort", "kwantum.typed.unknown_word"});
}

static void a_first_lay_may_leave_out_the_square(void **fixture)
{
    assert_readings("", "", {"lay yellow 3 east", "lay Y3 0,0 E"});
    assert_readings("variant=unit", "lay Y1 0,0 N", {"leg paars 2 zuid", "lay P2 0,0 S"});
}

static void a_domino_lay_names_its_spin_unless_the_twin_has_settled_it(void **fixture)
{
    assert_readings("variant=domino", "lay Y3 0,0 N black",
                    {"leg P3 N50 noord", "lay P3 1,0 N white"},
                    {"leg P4 N50 oost zwart", "lay P4 1,0 E black"},
                    {"leg P4 N50 west met witte spin", "lay P4 1,0 W white"},
                    {"lay P4 N50 east white black", "kwantum.typed.stray_spin"});
}

static void a_step_takes_a_direction_or_its_square(void **fixture)
{
    assert_readings(
        ROW_OF_LOOSE, "", {"stap G1 NO", "step Y1 NE"}, {"stap G1 ZO", "step Y1 SE"},
        {"stap G1 ZW", "step Y1 SW"}, {"stap G1 NW", "step Y1 NW"}, {"stap G1 O", "step Y1 E"},
        {"stap G1 Z", "step Y1 S"}, {"step Y1 south-east", "step Y1 SE"},
        {"verplaatsing geel 1 naar het noordoosten", "step Y1 NE"},
        {"move Y1 down right", "step Y1 SE"}, {"step Y1 from M50 to N51", "step Y1 SE"},
        {"Y1 to N49", "step Y1 NE"}, {"step Y1 O51", "kwantum.step.too_far"},
        {"step Y1 N51 north", "kwantum.typed.two_places"},
        {"step Y1 north south", "kwantum.typed.two_places"},
        {"no, step Y1", "kwantum.typed.unknown_word"}, {"step Y1", "kwantum.typed.step_where"});
}

static void the_other_moves_read_by_the_printed_terms(void **fixture)
{
    assert_readings(
        ROW_OF_LOOSE, "", {"kwartdraai geel 3", "turn Y3"}, {"Mijn zet: draai G3", "turn Y3"},
        {"my turn: mirror Y3", "mirror Y3"}, {"positiewissel G5 met G3", "swap Y3 Y5"},
        {"spinwissel gele 5 en gele 3", "spin Y3 Y5"}, {"spin wissel G5 G3", "spin Y3 Y5"},
        {"spiegelspinwissel paars 3 en geel 3", "mirror Y3"},
        {"Y3 Y5", "kwantum.typed.swap_or_spin"}, {"Y3", "kwantum.typed.which_move"},
        {"swap Y3", "kwantum.typed.two_pieces"}, {"swap 3 5", "kwantum.typed.which_piece"},
        {"turn Y3 Y5", "kwantum.typed.one_piece"}, {"turn Y3 left", "kwantum.typed.stray_place"},
        {"turn Y7", "kwantum.typed.no_such_piece"}, {"turn and step Y3", "kwantum.typed.two_moves"},
        {"don't turn Y3", "kwantum.typed.unknown_word"});
}

static void any_piece_of_a_block_names_it(void **fixture)
{
    assert_readings(SHARED_BLOCK, "", {"step P2 southeast", "step Y1 SE"},
                    {"stap paars 2 naar N51", "step Y1 SE"});
    assert_readings(FINISH_BY_PULL, "", {"put Y6 R49", "put Y4 4,-1 N"},
                    {"zet geel 6 op R49 noord", "put Y4 4,-1 N"});
}

static void far_from_the_start_a_square_may_look_like_a_piece(void **fixture)
{
    assert_readings("variant=unit position=Y1@3,-48:N:w/Y2@4,-48:N:w/Y3@5,-48:N:w/Y4@6,-48:N:w/"
                    "Y5@7,-48:N:w/Y6@2,-48:N:w/P1@0,0:N:b/P2@1,0:N:b/P3@2,0:N:b/P4@3,0:N:b/"
                    "P5@4,0:N:b/P6@5,0:N:b",
                    "", {"step Y6 P3", "step Y6 SE"}, {"swap Y1 Y3", "swap Y1 Y3"});
}

static void prose_is_no_move(void **fixture)
{
    assert_readings(ROW_OF_LOOSE, "", {"your turn", "typed.no_move"}, {"my turn", "typed.no_move"},
                    {"I had to step out", "typed.no_move"}, {"zet hem op", "typed.no_move"},
                    {"Mooie zet!", "typed.no_move"}, {"Turn left at the A4", "typed.no_move"},
                    {"Your yellow 3 is a nuisance", "typed.no_move"},
                    {"I never saw that turn of Y3 coming", "typed.no_move"}, {"", "typed.no_move"});
}

static void canonical_text_is_taken_letter_for_letter(void **fixture)
{
    const char *texts[] = {"",
                           "turn",
                           "turn y1",
                           "turn Y1 ",
                           "turn  Y1",
                           "turn Y7",
                           "step Y1 NO",
                           "lay Y1 00,0 N",
                           "lay Y1 -0,0 N",
                           "lay Y1 0,0 NE",
                           "put Y1 0,0 N white",
                           "lay Y1 99999999999999999999,0 N"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_false(KWANTUM.parse_move(texts[i], &(Move){0}, NULL));
}

static void assert_refusal(const char *options, const char *moves, const char *move,
                           Language language, const char *sentence)
{
    g_autoptr(Play) play = kwantum_test_game(options, moves);
    g_autoptr(GError) error = NULL;
    assert_false(play_move(play, move, &error));
    assert_kwantum_says(refusal_phrase(error), language, sentence);
}

static void a_refusal_names_its_rule_and_the_pieces_or_squares(void **fixture)
{
    assert_refusal(
        "", "lay Y1 0,0 N", "lay P2 1,0 E", LANGUAGE_EN,
        "A lay may not make a bond, and that way purple 2 on N50 would bond to yellow 1.");
    assert_refusal(
        ROW_OF_LOOSE, "", "step Y2 SE", LANGUAGE_EN,
        "That leaves column O empty. No column between the outermost pieces may be empty.");
    assert_refusal(SHARED_BLOCK, "", "turn Y1", test_dutch(),
                   "Een stuk in een blok draait nooit, en geel 1 plakt aan paars 2.");
    assert_refusal(SHARED_BLOCK, "step Y1 SE", "step Y1 NW", LANGUAGE_EN,
                   "You may not undo your opponent’s last move, so the block of yellow 1 and "
                   "purple 2 can’t step straight back.");
    assert_refusal(FINISH_BY_PULL, "", "put Y4 10,0 N", LANGUAGE_EN,
                   "With nothing to bond you must seek the strongest attraction. That put has a "
                   "pull of 0, but yellow 4 can have 18 on U51.");
}

static void a_bad_option_is_refused_with_the_reason(void **fixture)
{
    static Row ROWS[] = {
        {"quiet=0", "kwantum.setup.quiet"},
        {"quiet=-3", "kwantum.setup.quiet"},
        {"set=26/31/42/53/64", "kwantum.setup.set"},
        {"set=26/31/42/53/64/17", "kwantum.setup.set"},
        {"position=Y1@0,0:N:w", "kwantum.position.missing"},
        {"position=Y1@0,0:N:x", "kwantum.position.unreadable"},
        {ROW_OF_LOOSE "/Y1@0,1:N:w", "kwantum.position.twice"},
        {ROW_OF_LOOSE " field=closed", "kwantum.field.frame"},
        {FINISH_BY_BOND " variant=unit", "kwantum.field.empty_column"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_auto(Setup) setup = {0};
        GError *error = NULL;
        kwantum_test_setup(&setup, ROWS[i][0]);
        assert_null(play_new(&setup, &error));
        g_free(kwantum_test_words(refusal_phrase(error), test_dutch()));
        assert_refused(error, ROWS[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lay_reads_in_both_languages_and_any_order),
        cmocka_unit_test(a_first_lay_may_leave_out_the_square),
        cmocka_unit_test(a_domino_lay_names_its_spin_unless_the_twin_has_settled_it),
        cmocka_unit_test(a_step_takes_a_direction_or_its_square),
        cmocka_unit_test(the_other_moves_read_by_the_printed_terms),
        cmocka_unit_test(any_piece_of_a_block_names_it),
        cmocka_unit_test(far_from_the_start_a_square_may_look_like_a_piece),
        cmocka_unit_test(prose_is_no_move),
        cmocka_unit_test(canonical_text_is_taken_letter_for_letter),
        cmocka_unit_test(a_refusal_names_its_rule_and_the_pieces_or_squares),
        cmocka_unit_test(a_bad_option_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
