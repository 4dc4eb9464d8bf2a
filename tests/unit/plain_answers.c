/* Yes and no in a person's own words, and names as people type them. */
#include "daemon/mail/in/choose.h"
#include "daemon/mail/in/plain_answer.h"
#include "tests/support/test.h"

static void expect(const char *lines, bool in_game, PlainVerdict least, PlainVerdict most)
{
    g_auto(GStrv) each = g_strsplit(lines, "|", -1);
    for (char **line = each; *line; line++) {
        PlainVerdict verdict = plain_answer_read(*line, in_game).verdict;
        if (verdict < least || verdict > most)
            fail_msg("“%s” is read as %d", *line, verdict);
    }
}

static void yes_is_read_in_many_wordings(void **fixture)
{
    expect("Ja gezellig, ik doe mee!|Is goed|klopt|Yes, I'd love to|Yes, I’d love to!|Graag!|"
           "Hoi Ann, ja hoor, prima. Groetjes Bob|Sure, why not|Count me in, thanks|Ik ben erbij|"
           "Dat klopt helemaal|Yes, that's right|No problem|Ja leuk, tot zaterdag|Fine by me|"
           "Natuurlijk doe ik mee|Sounds good to me|Ik wil graag meedoen|"
           "Yes I would be delighted|Ja ik doe graag mee aan het toernooi|Yes, I'd like that|"
           "Yes Bram, that was the score|I accept your challenge|Ik doe mee, tot zaterdag",
           false, PLAIN_ASSENT, PLAIN_YES);
}

static void no_is_read_in_many_wordings(void **fixture)
{
    expect("liever niet|Nee, dank je|I'd rather not|Dat klopt niet|Ik doe deze keer niet mee|"
           "No thanks, I am on holiday|Sorry, I can't|That's not right|Helaas, geen tijd|"
           "Maybe next time|Leuk, maar nee|I don't want to|I don’t want to|No I am too busy|"
           "Nee ik ben op vakantie",
           false, PLAIN_NO, PLAIN_NO);
}

static void a_hedged_answer_is_neither(void **fixture)
{
    expect("Yes, if I am back by then|Ja, maar pas volgende week|Maybe|Ik weet het nog niet|yes?|"
           "Yes... |Yes, no|I think so|Not sure|Ja, als Bram ook meedoet|Yes, but not on Monday|"
           "OK, I will have a look|Great, what a surprise|Yes when I am back|Yes but Bram had more",
           false, PLAIN_HEDGED, PLAIN_HEDGED);
    expect("Thanks!|Who else is playing?|The weather is fine|Good morning|Have fun|"
           "No one told me|I don't understand|",
           false, PLAIN_NONE, PLAIN_NONE);
}

static void in_a_game_pleasure_and_a_wish_to_play_confirm_nothing(void **fixture)
{
    expect("Nice|Leuk!|I want to play|Ik speel graag", true, PLAIN_NONE, PLAIN_NONE);
}

static void the_best_fitting_names_are_found(void **fixture)
{
    static const char *const CASES[][2] = {{"bram", "Bram de Wit"},
                                           {"Brma", "Bram de Wit"},
                                           {"de wit", "Bram de Wit"},
                                           {"Jan", "Jan Bos,Jan Smit"},
                                           {"Jan B.", "Jan Bos"},
                                           {"renee", "Renée"},
                                           {"Liesb", "Liesbeth"},
                                           {"Ann", "Ann"},
                                           {"Anni", "Ann,Anne"},
                                           {"Piet", ""},
                                           {"!", ""}};
    static const char *const NAMES[] = {"Ann",      "Anne",     "Bram de Wit", "Jan Bos",
                                        "Jan Smit", "Liesbeth", "Renée"};
    json_auto_t *options = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        json_array_append_new(options, json_pack("{s:s}", "name", NAMES[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        json_auto_t *fitting = choose_fitting(CASES[i][0], options);
        g_autoptr(GString) names = g_string_new(NULL);
        EACH_ITEM(row, fitting)
            g_string_append_printf(names, "%s%s", names->len ? "," : "", field_text(row, "name"));
        assert_string_equal(names->str, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yes_is_read_in_many_wordings),
        cmocka_unit_test(no_is_read_in_many_wordings),
        cmocka_unit_test(a_hedged_answer_is_neither),
        cmocka_unit_test(in_a_game_pleasure_and_a_wish_to_play_confirm_nothing),
        cmocka_unit_test(the_best_fitting_names_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
