/* Moves in people's own words, read as the legal moves that fit them. */
#include "engine/play.h"
#include "engine/typed/reading.h"
#include "tests/support/playout.h"
#include "tests/support/spoken.h"
#include "tests/support/test.h"

static json_t *load_set(const char *name)
{
    g_autofree char *relative = g_strconcat("tests/typed/", name, NULL);
    g_autofree char *path = test_source_path(relative);
    json_t *set = json_load_file(path, 0, NULL);
    assert_non_null(set);
    return set;
}

static Play *play_at(const char *name)
{
    json_auto_t *first = load_set("replies.json"), *second = load_set("prose-replies.json");
    json_t *positions = json_object_get(first, "positions");
    json_object_update(positions, json_object_get(second, "positions"));
    const json_t *position = json_object_get(positions, name);
    g_autofree char *seed = g_strnfill(SEED_DIGITS, '0');
    g_auto(Setup) setup = {0};
    assert_true(setup_check(&setup, game_kind_find(field_text(position, "game"), NULL),
                            json_object_get(position, "options"), 2, seed, NULL));
    Play *play = play_new(&setup, NULL);
    EACH_ITEM(move, json_object_get(position, "before"))
        assert_true(play_move(play, json_string_value(move), NULL));
    return play;
}

static Reading read_checked(const GameKind *kind, const View *view, const char *text)
{
    Reading reading = reading_of(kind, view, text, "Ann Cas");
    assert_true((reading.kind == READING_NONE) == (reading.reason != NULL));
    assert_true((reading.kind == READING_NONE) == (reading.count == 0));
    assert_true((reading.kind == READING_FEW) == (reading.count > 1));
    assert_spoken(refusal_phrase(reading.reason));
    for (int i = 0; i < reading.count; i++)
        assert_true(kind->check_move(view, &reading.moves[i], NULL));
    return reading;
}

/* The moves joined by "; ", or the reason's code. */
static char *outcome_of(const GameKind *kind, const Reading *reading)
{
    GString *outcome = g_string_new(reading->reason ? reading->reason->message : "");
    for (int i = 0; i < reading->count; i++)
        kind->write_move(&reading->moves[i], MOVE_CANONICAL,
                         g_string_append(outcome, i ? "; " : ""));
    return g_string_free(outcome, false);
}

typedef struct {
    int replies, offered, alone;
} Tally;

static void tally_case(const json_t *each, Tally *tally)
{
    g_autoptr(Play) play = play_at(field_text(each, "position"));
    g_autofree View *view = play_view(play, play_status(play).on_turn);
    const char *typed = field_text(each, "typed"), *means = field_text(each, "means");
    g_auto(Reading) reading = read_checked(play->kind, view, typed);
    g_autofree char *outcome = outcome_of(play->kind, &reading);
    Move meant = {0};
    assert_true(!means || play->kind->parse_move(means, &meant, NULL));
    bool offered = false;
    for (int i = 0; means && i < reading.count; i++)
        offered |= memcmp(&reading.moves[i], &meant, sizeof meant) == 0;
    if (reading.kind == READING_TAUGHT && !reading.remarks.unplaced && !offered)
        fail_msg("\"%s\" plays %s", typed, outcome);
    if (g_str_equal(field_text(each, "kind"), "exact") && !offered)
        fail_msg("\"%s\" gives %s", typed, outcome);
    if (!g_str_equal(field_text(each, "kind"), "prose"))
        return;
    tally->replies++;
    tally->offered += offered;
    tally->alone += offered && reading.count == 1;
    if (!offered)
        print_message("\"%s\" gives %s, not %s\n", typed, outcome, means);
}

static void nine_in_ten_replies_lead_to_their_move_and_none_plays_another(void **fixture)
{
    static const char *const SETS[] = {"replies.json", "prose-replies.json", "more-replies.json",
                                       "phone-replies.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(SETS); i++) {
        json_auto_t *set = load_set(SETS[i]);
        Tally tally = {0};
        EACH_ITEM(each, json_object_get(set, "cases"))
            tally_case(each, &tally);
        print_message("%s: of %d in prose, %d are offered, %d of them alone\n", SETS[i],
                      tally.replies, tally.offered, tally.alone);
        assert_true(10 * tally.offered >= 9 * tally.replies);
    }
}

static void assert_read(const char *position, const char *typed, ReadingKind kind,
                        const char *wanted)
{
    g_autoptr(Play) play = play_at(position);
    g_autofree View *view = play_view(play, play_status(play).on_turn);
    g_auto(Reading) reading = read_checked(play->kind, view, typed);
    g_autofree char *outcome = outcome_of(play->kind, &reading);
    if (reading.kind != kind || !g_str_equal(outcome, wanted))
        fail_msg("\"%.80s\" gives %s (kind %d), not %s", typed, outcome, reading.kind, wanted);
}

static void only_a_taught_form_is_read_as_taught(void **fixture)
{
    assert_read("q2", "red cross M51", READING_TAUGHT, "red-cross@0,1");
    assert_read("q2", "red cross M51\nHmm, or not", READING_TAUGHT, "red-cross@0,1");
    assert_read("q2", "red cross under the red circle", READING_ONE, "red-cross@0,1");
    assert_read("k3", "turn Y5\nno time for more with the two grandchildren here", READING_TAUGHT,
                "turn Y5");
}

static void assert_kept_beside_talk(const Moment *moment, const Move *move, const char *written)
{
    static const char *const TALK[][2] = {{"", "\nThe plumber kept me busy"},
                                          {"Mijn fiets is gestolen.\n", ""},
                                          {"", ". Hmm, tricky stuff"}};
    g_autofree char *wanted = move_text(moment->kind, move, MOVE_CANONICAL);
    for (size_t i = 0; i < G_N_ELEMENTS(TALK); i++) {
        g_autofree char *typed = g_strconcat(TALK[i][0], written, TALK[i][1], NULL);
        g_auto(Reading) reading = read_checked(moment->kind, moment->view, typed);
        g_autofree char *outcome = outcome_of(moment->kind, &reading);
        if (!g_str_equal(outcome, wanted))
            fail_msg("\"%s\" gives %s, not %s", typed, outcome, wanted);
    }
}

static void check_exact_move_beside_talk(const Moment *moment)
{
    if (!moment->moves->len)
        return;
    const Move *move = moment_any_move(moment);
    g_autofree char *canonical = move_text(moment->kind, move, MOVE_CANONICAL);
    assert_kept_beside_talk(moment, move, canonical);
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autoptr(GString) typed = g_string_new(NULL);
        moment->kind->write_typed(moment->view, move, language, typed);
        assert_kept_beside_talk(moment, move, typed->str);
    }
}

/* The "west" of "put Y3 M51 west" could also be the way in which the piece travels. */
static void check_puts_beside_talk(const Moment *moment)
{
    for (guint i = 0; i < moment->moves->len; i += 23) {
        const Move *move = &g_array_index(moment->moves, Move, i);
        g_autoptr(GString) typed = g_string_new(NULL);
        moment->kind->write_typed(moment->view, move, LANGUAGE_EN, typed);
        if (g_str_has_prefix(typed->str, "put "))
            assert_kept_beside_talk(moment, move, typed->str);
    }
}

/* A description knows no Dutch compass codes, since "zo" and "no" are also ordinary words. */
static void check_dutch_steps_beside_talk(const Moment *moment)
{
    static const char *const CODES[][2] = {{"NE", "NO"}, {"SE", "ZO"}, {"SW", "ZW"}, {"NW", "NW"}};
    for (guint i = 0; i < moment->moves->len; i += 5) {
        const Move *move = &g_array_index(moment->moves, Move, i);
        g_autofree char *canonical = move_text(moment->kind, move, MOVE_CANONICAL);
        for (size_t code = 0; g_str_has_prefix(canonical, "step Y") && code < 4; code++) {
            if (!g_str_has_suffix(canonical, CODES[code][0]))
                continue;
            g_autofree char *typed =
                g_strdup_printf("Stap geel %c naar %s", canonical[6], CODES[code][1]);
            assert_kept_beside_talk(moment, move, typed);
        }
    }
}

static void an_exact_move_beside_an_unclear_sentence_is_the_only_reading(void **fixture)
{
    playout_each(12, 5, check_exact_move_beside_talk);
    playout_each(12, 1, check_puts_beside_talk);
    playout_each(12, 5, check_dutch_steps_beside_talk);
}

static void canonical_text_is_read_inside_a_sentence_and_can_be_corrected(void **fixture)
{
    assert_read("k1", "Lay y3 0,0 e, the plumber kept me busy", READING_ONE, "lay Y3 0,0 E");
    assert_read("k1", "lay Y3 0,0 E\nno, Y4", READING_ONE, "lay Y4 0,0 E");
    assert_read("k1", "lay Y3 0,0 E or lay Y3 0,0 W", READING_FEW, "lay Y3 0,0 E; lay Y3 0,0 W");
}

static void the_printed_rules_dutch_and_the_earlier_words_read_alike(void **fixture)
{
    assert_read("q2", "ruil de blokjes 1", READING_TAUGHT, "swap red-cross");
    assert_read("q2", "ruil de stenen 1", READING_TAUGHT, "swap red-cross");
    assert_read("k3", "draai speelstuk G5", READING_TAUGHT, "turn Y5");
    assert_read("k3", "draai steen G5", READING_TAUGHT, "turn Y5");
    assert_read("k3", "geel 5 en zijn tweeling omkeren", READING_ONE, "mirror Y5");
    assert_read("k3", "geel 5 en het verstrengelde stuk omkeren", READING_ONE, "mirror Y5");
    assert_read("q2", "groen blokje boven de groene cirkel", READING_ONE, "green-square@2,-1");
    assert_read("q2", "rood kruis aanleggen onder de rode cirkel", READING_ONE, "red-cross@0,1");
    assert_read("q2", "ik leg het rode kruis aan op M51", READING_ONE, "red-cross@0,1");
}

static void words_that_leave_a_choice_give_a_list(void **fixture)
{
    assert_read("q2", "Green square next to the green circle", READING_FEW,
                "green-square@2,-1; green-square@2,1");
    assert_read("q2", "1 M51 or 1 M49", READING_FEW, "red-cross@0,1; red-cross@0,-1");
    assert_read("q3", "yellow diamond or blue diamond above the purple diamond", READING_FEW,
                "yellow-diamond@2,-2; blue-diamond@2,-2");
    assert_read("k1", "my three in the middle", READING_FEW,
                "lay Y3 0,0 N; lay Y3 0,0 E; lay Y3 0,0 S; lay Y3 0,0 W");
}

static void words_that_fit_nothing_get_the_reason(void **fixture)
{
    assert_read("q2", "red cross under the blue circle", READING_NONE, "qwirkle.row_mixed");
    assert_read("q2", "red star under the red circle", READING_NONE, "qwirkle.not_held");
    assert_read("q2", "I'd like the red cross under the purple star", READING_NONE, "typed.no_fit");
    assert_read("q8", "I think I'll play two of my yellows", READING_NONE, "typed.many_fit");
    assert_read("k2", "I'd like purple 3 under the yellow 5, plus up", READING_NONE,
                "typed.no_fit");
}

static void talk_chat_and_quotations_hold_no_move(void **fixture)
{
    assert_read("q2", "Thanks, see you at the club at 3. Pam x", READING_NONE, "typed.no_move");
    assert_read("q2", "say red cross under the red circle", READING_NONE, "typed.no_move");
    assert_read("q2", "> red cross under the red circle", READING_NONE, "typed.no_move");
    assert_read("k3", "Bedankt, tot over twee weken", READING_NONE, "typed.no_move");
}

/* Whatever is offered for a heap of the reader's own words is legal. */
static void check_heap_of_words(const Moment *moment)
{
    static const char *const WORDS[] = {
        "red",  "blue",    "yellow", "purple", "star",    "circles", "square",   "my",    "three",
        "1",    "2",       "6",      "to",     "all",     "both",    "under",    "left",  "of",
        "it",   "eronder", "row",    "going",  "down",    "M50",     "N51",      ",",     "and",
        ".",    "no",      "or",     "swap",   "keep",    "not",     "plus",     "black", "turn",
        "tile", "first",   "last",   "middle", "between", "next to", "column N", "put",   "zzz",
    };
    g_autoptr(GString) text = g_string_new(NULL);
    int length = rng_below(moment->rng, 20) ? 2 + rng_below(moment->rng, 12) : 1500;
    for (int i = 0; i < length; i++)
        g_string_append_printf(text, "%s ", WORDS[rng_below(moment->rng, G_N_ELEMENTS(WORDS))]);
    g_auto(Reading) reading = read_checked(moment->kind, moment->view, text->str);
}

static void any_heap_of_words_gives_legal_moves_or_a_reason(void **fixture)
{
    playout_each(6, 3, check_heap_of_words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_taught_form_is_read_as_taught),
        cmocka_unit_test(an_exact_move_beside_an_unclear_sentence_is_the_only_reading),
        cmocka_unit_test(canonical_text_is_read_inside_a_sentence_and_can_be_corrected),
        cmocka_unit_test(the_printed_rules_dutch_and_the_earlier_words_read_alike),
        cmocka_unit_test(words_that_leave_a_choice_give_a_list),
        cmocka_unit_test(words_that_fit_nothing_get_the_reason),
        cmocka_unit_test(talk_chat_and_quotations_hold_no_move),
        cmocka_unit_test(any_heap_of_words_gives_legal_moves_or_a_reason),
        cmocka_unit_test(nine_in_ten_replies_lead_to_their_move_and_none_plays_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
