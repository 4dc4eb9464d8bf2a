/* Chat after a game's end, which goes out in mails of its own. */
#include "daemon/club/game.h"
#include "daemon/club/mail.h"
#include "daemon/mail/out/draft.h"
#include "db/sql.h"
#include "tests/support/club.h"

static void say(Club *club, Id id, Id member, const char *text)
{
    g_autoptr(Game) game = test_game(club, id);
    assert_acts(club, member, club_say(tx, game, text, error));
    test_wait(club, 0);
}

static Id finished_game(Club *club)
{
    Id id = test_start(club, "kwantum", "variant=domino", ANN, BOB);
    say(club, id, ANN, "good luck");
    test_resign(club, id, BOB);
    return id;
}

/* The lines that Bob's last chat mail quotes, joined by "|". */
static void assert_last_mail_says(Club *club, const char *expected)
{
    g_auto(ReadTx) tx = read_begin(club, BOB);
    g_autoptr(Mail) mail =
        db_mail(tx.db, db_int(tx.db, "SELECT max(id) FROM mail WHERE kind = 'chat' AND member = ?",
                              DB_INT(BOB)));
    assert_non_null(mail);
    g_autofree char *text = draft_text(&tx, mail, NULL);
    g_auto(GStrv) parts = g_strsplit(text, " says: “", -1);
    for (char **quote = parts + 1; *quote; quote++)
        *strstr(*quote, "”") = '\0';
    g_autofree char *said = g_strjoinv("|", parts + 1);
    assert_string_equal(said, expected);
}

static void the_first_line_is_mailed_at_once_and_the_next_together(void **fixture)
{
    Club *club = *fixture;
    Id game = finished_game(club);
    test_wait(club, HOUR);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 0);
    say(club, game, ANN, "well played");
    say(club, game, ANN, "that was close");
    say(club, game, BOB, "thanks");
    say(club, game, ANN, "again?");
    test_wait(club, 10 * MINUTE - 1);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 1);
    assert_last_mail_says(club, "well played");
    test_wait(club, 1);
    assert_last_mail_says(club, "that was close|again?");
    test_wait(club, 2 * DAY);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 2);
    assert_int_equal(test_mails_owed(club, ANN, "chat"), 1);
}

static void a_sixth_mail_in_a_game_waits_until_the_next_day(void **fixture)
{
    Club *club = *fixture;
    Id game = finished_game(club);
    for (char line[] = "1"; *line <= '7'; ++*line) {
        say(club, game, ANN, line);
        test_wait(club, HOUR);
    }
    test_wait(club, 17 * HOUR - 1);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 5);
    test_wait(club, 1);
    assert_last_mail_says(club, "6|7");
}

static void many_games_give_at_most_twenty_mails_a_day(void **fixture)
{
    Club *club = *fixture;
    for (int i = 0; i < 21; i++)
        say(club, finished_game(club), ANN, "again?");
    test_wait(club, DAY - 1);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 20);
    test_wait(club, 1);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 21);
}

static gint64 chat_mails_in_state(Club *club, const char *state)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_int(tx.db, "SELECT count(*) FROM mail WHERE kind = 'chat' AND state = ?",
                  DB_TEXT(state));
}

static void it_waits_for_a_digest_and_spares_whoever_wants_no_mail(void **fixture)
{
    Club *club = *fixture;
    Id game = finished_game(club);
    assert_acts(club, ANN, club_mail_choose(tx, "none", true, false, error));
    assert_acts(club, BOB, club_mail_choose(tx, "digest", true, false, error));
    say(club, game, ANN, "well played");
    say(club, game, BOB, "thanks");
    assert_int_equal(chat_mails_in_state(club, "held"), 1);
    test_wait(club, DAY);
    assert_int_equal(test_mails_owed(club, BOB, "digest"), 1);
    assert_int_equal(chat_mails_in_state(club, "enclosed"), 1);
    assert_int_equal(chat_mails_in_state(club, "owed"), 0);
}

static void lines_that_one_mail_cannot_take_come_in_the_next(void **fixture)
{
    Club *club = *fixture;
    Id game = finished_game(club);
    test_wait(club, HOUR);
    for (int line = 0; line <= 22; line++) {
        g_autofree char *text = g_strdup_printf("line %d", line);
        say(club, game, ANN, text);
    }
    test_wait(club, HOUR);
    assert_int_equal(test_mails_owed(club, BOB, "chat"), 3);
    assert_last_mail_says(club, "line 21|line 22");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(the_first_line_is_mailed_at_once_and_the_next_together),
        club_test(a_sixth_mail_in_a_game_waits_until_the_next_day),
        club_test(lines_that_one_mail_cannot_take_come_in_the_next),
        club_test(many_games_give_at_most_twenty_mails_a_day),
        club_test(it_waits_for_a_digest_and_spares_whoever_wants_no_mail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
