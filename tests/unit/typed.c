/* Moves as people type them, tried on Qwirkle. */
#include "engine/typed.h"

#include "engine/qwirkle/qwirkle.h"
#include "tests/support/qwirkle.h"
#include "tests/support/spoken.h"
#include "tests/support/test.h"

#define ONE "red-circle@0,1"
#define TWO "red-square@-1,1 red-circle@0,1"
#define STARS "orange-star@-1,-1 purple-star@-1,0"
#define SWAP "swap red-circle yellow-square"
#define PROSE "typed.no_move"

/* The outcome is the move's canonical text, or the refusal's code. */
typedef struct {
    const char *typed, *outcome;
    const char *readings; /* the first few, joined by "; ", or NULL if they don't matter */
} Case;

static void assert_readings(const Case *wanted, const GError *error)
{
    g_autoptr(GString) readings = g_string_new(NULL);
    EACH_ITEM(tx, json_object_get(refusal_phrase(error), "readings"))
        g_string_append_printf(readings, "%s; ",
                               field_text(json_object_get(tx, "languages"), "en"));
    g_autofree char *start = g_strconcat(wanted->readings, "; ", NULL);
    if (!g_str_has_prefix(readings->str, start))
        fail_msg("\"%s\" has the readings %s", wanted->typed, readings->str);
}

static void assert_cases(const char *options, const char *moves, const Case *cases)
{
    g_autofree View *view = qwirkle_view_after(options, moves);
    for (const Case *each = cases; each->typed; each++) {
        Move move = {0};
        g_autoptr(GError) error = NULL;
        g_autofree char *outcome = typed_read(&QWIRKLE, view, each->typed, &move, &error)
                                       ? move_text(&QWIRKLE, &move, MOVE_CANONICAL)
                                       : g_strdup(error->message);
        if (!g_str_equal(outcome, each->outcome))
            fail_msg("\"%.80s\" gives %s, not %s", each->typed, outcome, each->outcome);
        assert_spoken(refusal_phrase(error));
        if (each->readings)
            assert_readings(each, error);
    }
}

#define ASSERT_CASES(options, moves, ...)                                                          \
    assert_cases(options, moves, (const Case[]){__VA_ARGS__, {0}})
#define ASSERT_REPLIES(...) ASSERT_CASES("", PURPLE_OPENING, __VA_ARGS__)

static void words_lose_case_accents_and_punctuation(void **fixture)
{
    g_auto(GStrv) words = typed_words("“Één”\u00a0rode-Cir\u00adkel—Ｍ51, @-1,–2 1-4 €5.");
    g_autofree char *joined = g_strjoinv(" ", words);
    assert_string_equal(joined, "een rode cirkel m51 @ -1 -2 1 4 €5");
}

static void every_form_works_in_both_languages(void **fixture)
{
    ASSERT_REPLIES(
        {"1 M51, 2 L51", TWO}, {"red circle M51", ONE}, {"rode cirkel op M51", ONE},
        {"cirkel rood M51", ONE}, {"rood rondje op vak M51", ONE}, {"1 on square M51", ONE},
        {"1 at M51 and red square at L51", TWO},
        {"leg de rode cirkel op M51 en een rood vierkantje op L51", TWO}, {"1 2 M51 left", TWO},
        {"2 1 L51 naar rechts", TWO}, {"3 6 L49 down", STARS}, {"6 3 omhoog vanaf L50", STARS},
        {"1 2 M51 L51", TWO}, {"M51 1, L51 2", TWO}, {"swap 1 4", SWAP}, {"ruil 4 en 1", SWAP},
        {"1 en 4 ruilen", SWAP}, {"ruil blauwe diamant", "swap blue-diamond"},
        {"wissel ruit blauw", "swap blue-diamond"},
        {"swap all",
         "swap red-circle red-square orange-star yellow-square blue-diamond purple-star"},
        {"red-circle@0,1 red-square@-1,1", TWO}, {SWAP, SWAP});
}

static void an_opening_needs_no_square(void **fixture)
{
    ASSERT_CASES("", "", {"4 5 6", PURPLE_OPENING}, {"4-5-6", PURPLE_OPENING},
                 {"456", PURPLE_OPENING}, {"4 5 6 M50", PURPLE_OPENING},
                 {"paarse cirkel, paars kruis, paars klavertje", PURPLE_OPENING},
                 {"4 5 6\n\nAnn\n06 12 34 56\nFlat 2, 4 High Street", PURPLE_OPENING},
                 {"4 5 6 up", "purple-clover@0,-2 purple-cross@0,-1 purple-circle@0,0"},
                 {"4 5 6\ndown", "typed.several"}, {"45", PROSE}, {"4 5", "qwirkle.short_opening"},
                 {"4 5 6 M51 right", "qwirkle.off_centre"}, {"swap 1", "qwirkle.must_open"});
}

static void a_direction_steps_over_tiles_and_open_hands_go_by_name(void **fixture)
{
    ASSERT_CASES("hands=open", PURPLE_OPENING,
                 {"purple star purple square L50 right", "purple-star@-1,0 purple-square@3,0"},
                 {"pas", "pass"}, {"Pas op!", PROSE}, {"1 M51", "qwirkle.no_numbers"});
}

static void what_phones_do_to_a_move_is_undone(void **fixture)
{
    ASSERT_REPLIES({"Red Circle m51.", ONE}, {"1\u00a0M\u00a051", ONE}, {"“1 M51”", ONE},
                   {"1 – M51", ONE}, {"1M51 2L51", TWO}, {"\u200e1 M51 🙂\r\n", ONE},
                   {"Swap 14", SWAP}, {"1: M51; 2: L51!", TWO},
                   {"Red-circle@0,1 red-square@–1,1.", TWO}, {"Hello\u20281 M51", ONE});
}

static void one_slip_in_the_name_of_a_tile_is_read_through(void **fixture)
{
    ASSERT_REPLIES({"red cirle M51", ONE}, {"red cricle M51", ONE}, {"rode cirkal M51", ONE},
                   {"swap bluwe ruit", "swap blue-diamond"}, {"1op M51", ONE},
                   {"red circles M51", "qwirkle.unknown_word"},
                   {"rad circle M51", "qwirkle.unknown_word"});
}

static void courtesies_and_lines_of_prose_are_skipped(void **fixture)
{
    ASSERT_REPLIES(
        {"Hi, 1 M51 thanks", ONE}, {"Hoi Bram, ik speel 1 M51. Groetjes, Annelies", ONE},
        {"My move is 1 M51, please", ONE}, {"Hi Swap 1 4", SWAP}, {"1 M51 x", ONE},
        {"Sorry, I’ll swap 1 4. Thank you!", SWAP},
        {"Dag Bram,\n\n1 M51\n\nGroeten,\nAnnelies Groen\nKerkstraat 4\n1234 AB Ede", ONE},
        {"I wanted 6 M50 but it was taken\n1 M51\nTel. 01632 960 514\nask at desk M51", ONE},
        {"say 6 P50\n1 M51\n> 6 L50\nSent from my iPhone 6", ONE},
        {"1 M51\nRight, your turn", ONE});
}

static void prose_is_never_played(void **fixture)
{
    ASSERT_REPLIES({"", PROSE}, {"ask at desk M51", PROSE}, {"Tel. 01632 960 514", PROSE},
                   {"I wanted 1 M51 but it was taken", PROSE}, {"> 1 M51", PROSE},
                   {"zeg 1 M51", PROSE}, {"I don’t want to swap 1 yet", PROSE}, {"€1 M51", PROSE},
                   {"Thanks!", PROSE}, {"not 1 M51", "qwirkle.unknown_word"},
                   {"1 M51 was my plan until you came", "qwirkle.unknown_word"});
}

static void a_move_may_be_spread_over_lines_or_given_twice(void **fixture)
{
    ASSERT_REPLIES({"1 M51\n2 L51", TWO}, {"1 M51 and\r\n\r\n2 L51", TWO}, {"1 2 M51\nleft", TWO},
                   {"swap\n1 4", SWAP}, {"1 M51\n1 M51", ONE},
                   {"1 M51\nThat is:\nred circle M51", ONE}, {"1 M51\n2 L51\n1 M51\n2 L51", TWO});
}

static void doubt_is_refused_with_the_readings(void **fixture)
{
    ASSERT_REPLIES(
        {"1 M51\n6 P50", "typed.several", "1 M51; 6 P50"},
        {"1 M51 or 6 P50", "typed.several", "1 M51; 6 P50"},
        {"swap 1\nswap 4", "typed.several", "swap 1 4; swap 1; swap 4"},
        {"swap 1-3", "qwirkle.range", "swap 1 3; swap 1 2 3"},
        {"1 M51\n2 M52", "typed.doubt", "1 M51"}, {"1 M51\n6 050", "typed.doubt", "1 M51"},
        {"1 M51\nNo sorry, I meant to say 6 P50", "typed.doubt"},
        {"1 M51\nand also\n2 L51", "typed.doubt", "1 M51; 2 L51, 1 M51"},
        {"swap 3 tiles", "qwirkle.unknown_word"}, {"swap 1 to 4", "qwirkle.unknown_word"},
        {"swap 1 red square", "qwirkle.number_and_name"});
}

static void a_failed_attempt_gets_its_reason_and_the_nearest_moves(void **fixture)
{
    ASSERT_REPLIES(
        {"1 M52", "qwirkle.apart", "1 M51"}, {"red cirl M51", "qwirkle.unknown_word", "1 M51"},
        {"swpa 1 4", "qwirkle.unknown_word", "swap 1 4"},
        {"1 2 M51", "qwirkle.which_direction", "2 L51, 1 M51"},
        {"red M51", "qwirkle.half_name", "1 M51"}, {"M51", "qwirkle.which_tile"},
        {"1 2", "qwirkle.which_square"}, {"7 M51", "qwirkle.no_such_number"},
        {"1 M51 1 L51", "qwirkle.number_twice"}, {"swap", "qwirkle.swap_what"},
        {"swap 1 M51", "qwirkle.one_kind_of_move"}, {"1 2 M51 left up", "qwirkle.one_direction"},
        {"1 M51 L51", "qwirkle.square_for_each"}, {"swap all and 1", "qwirkle.too_many_tiles"},
        {"pass", "qwirkle.must_place_or_swap"}, {"green star M51", "qwirkle.not_held"});
}

static void any_long_text_gets_an_answer(void **fixture)
{
    static const char *const PIECES[] = {
        "1",      "2",    "6",    "142", "M51",    "L51", "ZZ99", "M",     "51", "red",
        "square", "swap", "left", "or",  "thanks", "Hi",  "@",    "-9999", "-",  "é",
        "\u0301", "ﷺ",    "🙂", " ",   " ",      " ",   " ",    " ",     "\n"};
    g_autofree View *view = qwirkle_view_after("", PURPLE_OPENING);
    Rng rng = {1};
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GError) error = NULL;
        Move move = {0};
        while (text->len < (round < 2 ? 65536 : (gsize)round / 4))
            g_string_append(text, PIECES[rng_below(&rng, (int)G_N_ELEMENTS(PIECES) - !round)]);
        if (typed_read(&QWIRKLE, view, text->str, &move, &error))
            assert_true(QWIRKLE.check_move(view, &move, NULL));
        else
            assert_non_null(refusal_phrase(error));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_lose_case_accents_and_punctuation),
        cmocka_unit_test(every_form_works_in_both_languages),
        cmocka_unit_test(an_opening_needs_no_square),
        cmocka_unit_test(a_direction_steps_over_tiles_and_open_hands_go_by_name),
        cmocka_unit_test(what_phones_do_to_a_move_is_undone),
        cmocka_unit_test(one_slip_in_the_name_of_a_tile_is_read_through),
        cmocka_unit_test(courtesies_and_lines_of_prose_are_skipped),
        cmocka_unit_test(prose_is_never_played),
        cmocka_unit_test(a_move_may_be_spread_over_lines_or_given_twice),
        cmocka_unit_test(doubt_is_refused_with_the_readings),
        cmocka_unit_test(a_failed_attempt_gets_its_reason_and_the_nearest_moves),
        cmocka_unit_test(any_long_text_gets_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
