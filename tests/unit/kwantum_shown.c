/* What people are told and shown. */
#include "engine/kwantum/draw.h"
#include "tests/support/kwantum.h"

static Move parsed(const char *canonical)
{
    Move move;
    assert_true(KWANTUM.parse_move(canonical, &move, NULL));
    return move;
}

static json_t *tell(const char *options, const char *moves, const char *canonical)
{
    g_autoptr(Play) play = kwantum_test_game(options, moves);
    g_autofree View *view = kwantum_test_view(play);
    Move move = parsed(canonical);
    return KWANTUM.describe_move(view, &move);
}

static const json_t *entry(const json_t *object, const char *list, size_t index)
{
    return json_array_get(json_object_get(object, list), index);
}

static void effects_are_told_in_order_with_their_causes(void **fixture)
{
    json_auto_t *told = tell("start=straight", "lay Y1 0,0 E", "lay P3 1,0 W");
    assert_int_equal(json_array_size(json_object_get(told, "steps")), 3);
    assert_kwantum_says(entry(told, "steps", 0), LANGUAGE_EN,
                        "Yellow 1 and purple 3 repel and turn.");
    assert_kwantum_says(
        entry(told, "steps", 1), LANGUAGE_EN,
        "Yellow 1 and purple 3 touch only the opposite spin, and spin free a quarter.");
    assert_kwantum_says(entry(told, "steps", 2), test_dutch(),
                        "Geel 1 en paars 3 staan in oppositie en draaien weg: neutralisatie.");
}

static void a_bond_that_the_move_makes_is_its_first_step(void **fixture)
{
    json_auto_t *told = tell(FINISH_BY_BOND, "", "put Y6 5,1 E");
    assert_kwantum_says(entry(told, "steps", 0), LANGUAGE_EN,
                        "Yellow 5 bonds to yellow 6: 5 mass points.");
    assert_int_equal(field_int(told, "points"), 5);
    assert_kwantum_says(entry(told, "warnings", 0), LANGUAGE_EN,
                        "This ends the game, with 5 for you and 0 for your opponent.");
}

static void assert_change(const json_t *told, int seat, size_t index, int points,
                          const char *reason)
{
    const json_t *change = entry(entry(told, "account", seat - 1), "changes", index);
    assert_int_equal(field_int(change, "points"), points);
    assert_kwantum_says(json_object_get(change, "reason"), LANGUAGE_EN, reason);
}

static void a_move_of_five_points_with_nine_of_mass_says_who_gets_what(void **fixture)
{
    json_auto_t *told = tell("start=straight",
                             "lay Y5 0,0 W; lay P5 0,-1 E; lay Y6 1,-1 S; lay P4 -1,-1 E; "
                             "lay Y1 -1,-2 S; lay P1 -1,0 S; lay Y2 -2,-1 S; lay P6 -2,-2 E; "
                             "lay Y3 -1,-3 N; lay P2 0,1 S",
                             "lay Y4 0,-3 S");
    assert_int_equal(field_int(told, "points"), 5);
    assert_change(told, 1, 0, 4, "mass: the pole of yellow 4 is bonded to yellow 3");
    assert_change(told, 1, 1, 1, "energy: yellow 6 in attraction with purple 5 (6 − 5)");
    assert_change(told, 2, 0, 5, "mass: the pole of purple 5 is bonded to purple 4");
}

static void a_flip_of_no_points_says_what_the_opponent_loses(void **fixture)
{
    json_auto_t *told = tell("start=straight",
                             "lay Y2 0,0 N; lay P6 -1,0 N; lay Y5 0,1 E; lay P5 -1,1 E; "
                             "lay Y4 -2,1 E; lay P4 0,2 E; lay Y6 1,1 E; lay P1 0,-1 E; step Y6 S; "
                             "lay P3 1,3 E; lay Y1 1,4 E; lay P2 2,3 E; lay Y3 -1,-1 E; step P5 NW",
                             "mirror Y6");
    assert_int_equal(field_int(told, "points"), 0);
    assert_int_equal(field_int(entry(told, "account", 1), "before"), 9);
    assert_int_equal(field_int(entry(told, "account", 1), "after"), 3);
    assert_change(
        told, 2, 0, -6,
        "mass: the pole of purple 6 is bonded to purple 5; lost, as their spins now differ");
}

static void effects_that_go_round_say_why_they_stop(void **fixture)
{
    json_auto_t *told = tell("position=Y1@0,0:N:w/Y2@0,-2:E:w/Y3@0,-1:S:w/Y4@1,0:W:w/Y5@2,0:N:w/"
                             "Y6@-4,0:S:w/P1@3,0:N:b/P2@0,2:E:b/P3@0,1:N:b/P4@-1,0:E:b/"
                             "P5@-2,0:N:b/P6@-3,0:N:b",
                             "", "turn Y1");
    assert_kwantum_says(entry(told, "steps", 0), LANGUAGE_EN,
                        "Yellow 1 is repelled by yellow 4 and turns; a block stays as it is.");
    assert_kwantum_says(
        entry(told, "steps", 4), LANGUAGE_EN,
        "Yellow 1 is still repelled but would go round for ever, so the effects stop here.");
}

static void each_step_shows_its_own_position_and_pieces(void **fixture)
{
    static const Side FACINGS[][2] = {{EAST, WEST}, {SOUTH, SOUTH}, {WEST, EAST}, {NORTH, NORTH}};
    const int y1 = 0, p3 = VALUES + 2;
    g_autoptr(Play) play = kwantum_test_game("start=straight", "lay Y1 0,0 E");
    Move move = parsed("lay P3 1,0 W");
    for (int step = 0; step < 4; step++) {
        Snapshot snapshot;
        kwantum_snapshot((Kwantum *)play->state, &(Scene){.pending = &move, .step = step},
                         &snapshot);
        assert_int_equal(snapshot.table.facing[y1], FACINGS[step][0]);
        assert_int_equal(snapshot.table.facing[p3], FACINGS[step][1]);
        assert_int_equal(snapshot.marked, only(p3) | (step ? only(y1) : 0));
    }
}

static void the_notes_count_down_the_quiet_turns(void **fixture)
{
    g_autoptr(Play) play = kwantum_test_game("quiet=3 " ROW_OF_LOOSE, "turn Y3");
    g_autofree View *view = kwantum_test_view(play);
    json_auto_t *described = KWANTUM.describe(view);
    assert_kwantum_says(entry(described, "notes", 0), LANGUAGE_EN,
                        "You move the purple set (P), and score what it scores.");
    assert_kwantum_says(entry(described, "notes", 2), LANGUAGE_EN,
                        "The game ends after 2 more turns with no lay and no new bond.");
}

static void a_sketch_shows_squares_poles_colours_spins_and_ties(void **fixture)
{
    g_autoptr(Play) play =
        kwantum_test_game("variant=domino", "lay Y3 0,0 N white; lay P4 1,0 W black");
    g_autofree View *view = kwantum_test_view(play);
    g_autoptr(GString) sketch = g_string_new(NULL);
    KWANTUM.write_diagram(view, &(Scene){0}, test_dutch(), sketch);
    assert_string_equal(sketch->str, "     L     M       N     O\n"
                                     "49   .     .       .     .\n"
                                     "\n"
                                     "           +       3\n"
                                     "50   .  2 G3w 4=+ P4z -  .\n"
                                     "           -       5\n"
                                     "\n"
                                     "51   .     .       .     .\n");
}

static const Shape *nth_shape(const Canvas *canvas, guint panel, ShapeKind kind, int n)
{
    const Shapes *shapes = &g_array_index(canvas->panels, Panel, panel).shapes;
    for (guint i = 0; i < shapes->count; i++)
        if (shapes->at[i].kind == kind && n-- == 0)
            return &shapes->at[i];
    g_assert_not_reached();
}

static void two_fields_are_two_tables_of_labelled_pieces(void **fixture)
{
    g_autoptr(Play) play = kwantum_test_game("variant=unit start=fixed", "");
    g_autofree View *view = kwantum_test_view(play);
    g_autoptr(Canvas) canvas = canvas_new();
    KWANTUM.draw(view, &(Scene){0}, canvas);
    assert_int_equal(g_array_index(canvas->panels, Panel, 1).role, PANEL_TABLE);
    assert_kwantum_says(nth_shape(canvas, 1, SHAPE_GROUP, 2)->label, LANGUAGE_EN,
                        "purple 3 on N51, facing east, black spin, colour 2 to the south and 4 to "
                        "the north, in attraction with purple 4 and purple 6");
}

static void a_draft_of_nonsense_counts_as_none(void **fixture)
{
    g_autoptr(Play) play = kwantum_test_game("start=fixed", "");
    g_autofree View *view = kwantum_test_view(play);
    json_auto_t *first = KWANTUM.guide(view, "");
    const char *drafts[] = {"Y", "P1", "Y1 99,99", "turn P1", "\xff<script>"};
    for (size_t i = 0; i < G_N_ELEMENTS(drafts); i++) {
        json_auto_t *guide = KWANTUM.guide(view, drafts[i]);
        assert_true(json_equal(guide, first));
    }
}

static void the_back_of_a_printed_piece_is_behind_its_front_with_the_other_spin(void **fixture)
{
    g_auto(Setup) setup = {0};
    g_autoptr(Canvas) canvas = canvas_new();
    kwantum_test_setup(&setup, "");
    KWANTUM.draw_set(&setup, canvas);
    assert_int_equal(canvas->panels->len, 2);
    for (int piece = 0; piece < PIECES; piece++) {
        const Shape *sides[2];
        for (int back = 0; back < 2; back++) {
            sides[back] = nth_shape(canvas, back, SHAPE_STAMP, piece);
            g_autofree char *name = g_strdup_printf("k%d-0%d-", piece, is_purple(piece) != back);
            assert_true(g_str_has_prefix(
                g_array_index(canvas->symbols, Symbol, sides[back]->symbol).name, name));
        }
        assert_true(sides[0]->at.x + sides[1]->at.x == 210 && sides[0]->at.y == sides[1]->at.y);
    }
}

static void assert_labelled(const char *prefix, const char *name, const char *choice)
{
    g_autofree char *code = g_strjoin(".", prefix, name, choice, NULL);
    json_auto_t *label = phrase(code, NULL);
    for (Language language = 0; language < LANGUAGES; language++)
        g_free(kwantum_test_words(label, language));
}

static void every_option_and_preset_has_its_labels(void **fixture)
{
    for (const OptionSpec *spec = KWANTUM.options; spec->name; spec++) {
        g_auto(GStrv) choices = g_strsplit(spec->choices ? spec->choices : "hint", "|", -1);
        assert_labelled("kwantum.option", spec->name, NULL);
        for (char **choice = choices; *choice; choice++)
            assert_labelled("kwantum.option", spec->name, *choice);
    }
    for (const Preset *preset = KWANTUM.presets; preset->name; preset++) {
        g_auto(Setup) setup = {0};
        kwantum_test_setup(&setup, preset->options);
        assert_int_equal(KWANTUM.is_for_learning(&setup), g_str_equal(preset->name, "domino"));
        assert_labelled("kwantum.preset", preset->name, NULL);
        assert_labelled("kwantum.preset", preset->name, "hint");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_are_told_in_order_with_their_causes),
        cmocka_unit_test(a_bond_that_the_move_makes_is_its_first_step),
        cmocka_unit_test(a_move_of_five_points_with_nine_of_mass_says_who_gets_what),
        cmocka_unit_test(a_flip_of_no_points_says_what_the_opponent_loses),
        cmocka_unit_test(effects_that_go_round_say_why_they_stop),
        cmocka_unit_test(each_step_shows_its_own_position_and_pieces),
        cmocka_unit_test(the_notes_count_down_the_quiet_turns),
        cmocka_unit_test(a_sketch_shows_squares_poles_colours_spins_and_ties),
        cmocka_unit_test(two_fields_are_two_tables_of_labelled_pieces),
        cmocka_unit_test(a_draft_of_nonsense_counts_as_none),
        cmocka_unit_test(the_back_of_a_printed_piece_is_behind_its_front_with_the_other_spin),
        cmocka_unit_test(every_option_and_preset_has_its_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
