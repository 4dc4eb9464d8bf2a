/* Which lines ask for a change, and the periods of leave in them. */
#include "daemon/mail/in/command.h"
#include "daemon/mail/in/dates.h"
#include "tests/support/club.h"

static void requests_are_told_from_small_talk_and_moves(void **fixture)
{
    static const char *const LINES[][2] = {
        {"Ik wil graag op de ladder", "join-ladder"},
        {"ik wil van de ladder af", "leave-ladder"},
        {"Ik doe niet meer mee met de ladder", "leave-ladder"},
        {"ik wil Bram uitdagen", "challenge"},
        {"Hi, could I challenge Bram on the winter ladder, please?", "challenge"},
        {"Schrijf me in voor het wintertoernooi", "enter-tournament"},
        {"I'd like to play in the tournament", "enter-tournament"},
        {"Ik wil graag qwirkle spelen tegen Bram", "invite"},
        {"ik wil domino tegen Bram spelen", "invite"},
        {"Can I play against the computer?", "invite"},
        {"play qwirkle with Bram", "play"},
        {"away 14", "away"},
        {"I'm away until 12 January", "book-leave"},
        {"van 3 tot 17 juli", "book-leave"},
        {"Ik ben volgende week op vakantie", "book-leave"},
        {"geen ontvangstbevestiging meer", "receipts"},
        {"de uitslag klopt niet", "reject-result"},
        {"I don't want to join the ladder", ""},
        {"Ik doe niet mee aan het toernooi", ""},
        {"daag Bram niet uit", ""},
        {"That was quite a challenge", ""},
        {"I was away for two weeks", ""},
        {"The organisers are kind", ""},
        {"Leuk om qwirkle tegen je te spelen", ""},
        {"I offer a draw", ""},
        {"give me more time", ""},
        {"play 1 M51", ""},
        {"van 3 tot 4", ""},
    };
    int wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        const MailCommand *command = command_read(LINES[i][0]).command;
        if (g_str_equal(command ? command->name : "", LINES[i][1]))
            continue;
        print_error("\"%s\" is read as \"%s\"\n", LINES[i][0], command ? command->name : "");
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

static void a_period_is_the_next_one_that_fits_and_includes_its_last_day(void **fixture)
{
    static const char *const PERIODS[][2] = {
        {"weg 2 weken", "2026-12-29 14"},
        {"away for a fortnight", "2026-12-29 14"},
        {"I'm away until 12 January", "2026-12-29 15"},
        {"away until January 12th", "2026-12-29 15"},
        {"van 3 tot 17 juli", "2027-07-03 15"},
        {"weg 3-7 juli", "2027-07-03 5"},
        {"weg van 30 december t/m 2 januari", "2026-12-30 4"},
        {"weg van 3-7-2027 tot 5-7-2027", "2027-07-03 3"},
        {"away for a week from Monday", "2027-01-04 7"},
        {"volgende week weg", "2027-01-04 7"},
        {"away tomorrow", "2026-12-30 1"},
        {"weg tot vrijdag", "2026-12-29 4"},
        {"away until 31 February", ""},
        {"away until 2020-01-01", ""},
        {"away 2 weeks 3 days", ""},
    };
    GDate today = dates_from_text("2026-12-29"); /* a Tuesday */
    for (size_t i = 0; i < G_N_ELEMENTS(PERIODS); i++) {
        GDate first = today;
        int days = 0;
        bool found = dates_read_period(PERIODS[i][0], &today, &first, &days);
        g_autofree char *day = found ? dates_to_text(&first) : NULL;
        g_autofree char *period = found ? g_strdup_printf("%s %d", day, days) : g_strdup("");
        assert_string_equal(period, PERIODS[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_are_told_from_small_talk_and_moves),
        cmocka_unit_test(a_period_is_the_next_one_that_fits_and_includes_its_last_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
