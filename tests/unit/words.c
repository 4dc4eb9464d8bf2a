#include "daemon/base/words.h"

#include "tests/support/test.h"

static const Locale ENGLISH = {LANGUAGE_EN};
#define DUTCH ((Locale){test_dutch()})

/* Takes over `value`. */
static void assert_said(const Locale *locale, json_t *value, const char *expected)
{
    g_autofree char *said = words_say(locale, value);
    json_decref(value);
    assert_string_equal(said, expected);
}

static json_t *seats(json_t *game)
{
    return phrase("options.seats", "{s:o, s:i}", "game", game, "least", 2);
}

static void a_phrase_is_said_in_the_readers_language(void **fixture)
{
    assert_said(&ENGLISH, seats(json_string("<Go>")), "<Go> is for 2 players.");
    assert_said(&DUTCH, seats(phrase("general.may", NULL)), "mei is voor 2 spelers.");
    assert_said(&DUTCH, phrase_in_languages((const char *[]){"swap", "ruil"}), "ruil");
    assert_said(&DUTCH, phrase("unknown.code", NULL), "unknown.code");
}

static void text_in_a_hole_is_not_expanded_again(void **fixture)
{
    assert_said(&ENGLISH, seats(json_string("{least}")), "{least} is for 2 players.");
}

static void an_open_hole_is_filled_from_outside_or_stays_visible(void **fixture)
{
    json_auto_t *open = phrase("options.seats", NULL);
    json_auto_t *context = json_pack("{s:s}", "game", "Go");
    g_autofree char *said = words_say_within(&ENGLISH, open, context);
    assert_string_equal(said, "Go is for {least} players.");
    /* The inner phrase finds `least` in the outer one, but not itself as `game`. */
    assert_said(&ENGLISH, seats(json_incref(open)), "{game} is for 2 players. is for 2 players.");
    assert_said(&ENGLISH, seats(json_pack("[O]", open)), " is for 2 players. is for 2 players.");
}

static void lists_and_numbers_follow_the_language(void **fixture)
{
    assert_said(&ENGLISH, json_pack("[s,s,s]", "a", "b", "c"), "a, b and c");
    assert_said(&DUTCH, json_pack("[f,f,f,f]", 2.5, -1 / 3.0, 10.0, -0.001), "2,5, -0,33, 10 en 0");
    assert_said(&ENGLISH, json_pack("[f]", 1.05), "1.05");
    assert_said(&ENGLISH, json_array(), "");
    assert_said(&ENGLISH, json_integer(G_MININT64), "-9223372036854775808");
}

static void assert_time(Language language, const char *place, gint64 seconds, const char *expected)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(place);
    assert_non_null(zone);
    assert_said(&(Locale){language, zone}, phrase_time(seconds), expected);
}

static void a_time_is_shown_in_the_readers_zone(void **fixture)
{
    assert_time(LANGUAGE_EN, "Europe/Amsterdam", 1773770527, "Tuesday 17 March, 19:02 CET");
    assert_time(test_dutch(), "Europe/Amsterdam", 1773770527, "dinsdag 17 maart, 19:02 CET");
    assert_time(test_dutch(), "Europe/Amsterdam", 1774745999, "zondag 29 maart, 01:59 CET");
    assert_time(test_dutch(), "Europe/Amsterdam", 1774746000, "zondag 29 maart, 03:00 CEST");
    assert_time(LANGUAGE_EN, "America/Paramaribo", 0, "Wednesday 31 December, 20:30 UTC-0330");
}

static void an_impossible_time_becomes_the_nearest_that_has_a_date(void **fixture)
{
    assert_said(&ENGLISH, phrase_time(G_MAXINT64), "Thursday 30 December, 23:59 UTC");
    assert_said(&ENGLISH, phrase_time(G_MININT64), "Thursday 2 January, 00:00 UTC");
}

static void an_error_is_told_by_its_phrase_or_its_message(void **fixture)
{
    g_autoptr(GError) refusal = NULL;
    refuse(&refusal, REFUSED_BY_RULES, "options.seats", "{s:s, s:i}", "game", "Go", "least", 2);
    g_autofree char *refused = words_for_error(&DUTCH, refusal);
    assert_string_equal(refused, "Go is voor 2 spelers.");

    g_autoptr(GError) other = g_error_new_literal(G_FILE_ERROR, 0, "disk full");
    g_autofree char *failed = words_for_error(&DUTCH, other);
    assert_string_equal(failed, "disk full");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_phrase_is_said_in_the_readers_language),
        cmocka_unit_test(text_in_a_hole_is_not_expanded_again),
        cmocka_unit_test(an_open_hole_is_filled_from_outside_or_stays_visible),
        cmocka_unit_test(lists_and_numbers_follow_the_language),
        cmocka_unit_test(a_time_is_shown_in_the_readers_zone),
        cmocka_unit_test(an_impossible_time_becomes_the_nearest_that_has_a_date),
        cmocka_unit_test(an_error_is_told_by_its_phrase_or_its_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
