/* Whose fault a refusal is, and what refusals do to mail and clocks as days pass. */
#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
#include "daemon/club/outbox.h"
#include "daemon/mail/transport/blame.h"
#include "db/sql.h"
#include "tests/support/clocks.h"
#include "tests/support/club.h"

#define T0 TEST_EPOCH

static void assert_blame(Blame blame, const char *const *replies)
{
    for (; *replies; replies++)
        if (blame_for(*replies, **replies != '4') != blame)
            fail_msg("wrong blame for: %s", *replies);
}

static void only_evidence_about_an_address_blames_it(void **fixture)
{
    static const char *const ADDRESS[] = {
        "5.1.1",
        "550 5.1.1 <sender@block.test>: User unknown in relay recipient table",
        "550-5.1.1 The email account does not exist.\r\n550 5.1.1 https://support.example/spam",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
        "550 5.2.1 The email account that you tried to reach is disabled.",
        "5.0.0 550 5.1.1 who",
        "550 No such user here",
        "550 5.1.1 host relay.antispam.test[192.0.2.1] said: who",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "5.4.4 Host or domain name not found. Name service error for name=gmial.test",
        NULL};
    static const char *const MAILBOX[] = {"5.2.2", "452 4.2.2 The inbox is out of storage space",
                                          "552 Mailbox is full", NULL};
    static const char *const CLUB[] = {
        "",
        "550 no",
        "550 5.4.6 quota exceeded",
        "552 Quota exceeded",
        "450 4.1.1 Recipient address rejected: unverified address",
        "450 4.2.0 Greylisted",
        "550 5.1.1 <club@club.test>: Sender address rejected: User unknown",
        "550-Verification failed\r\n550-No such user here\r\n550 Sender verify failed",
        "550 5.1.8 Access denied, bad outbound sender",
        "550 5.2.1 The user you are trying to contact is receiving mail at a rate that prevents it",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "550 Requested action not taken: mailbox unavailable. Reject due to policy restrictions",
        "550 5.7.1 mailbox unavailable",
        "550 5.7.23 SPF check failed",
        "554 Service unavailable; [5.1.1.7] is listed",
        "554 [10.5.1.1] is listed",
        "5.4.4 unable to route",
        NULL};
    assert_blame(BLAME_ADDRESS, ADDRESS);
    assert_blame(BLAME_MAILBOX, MAILBOX);
    assert_blame(BLAME_CLUB, CLUB);
}

static gint64 count(Club *club, const char *sql)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_int(tx.db, sql);
}

typedef enum { SENT, REFUSED, BOUNCED } Fate;

/* For the newest mail of that kind. */
static void befall(Club *club, const char *kind, Fate fate, Blame blame)
{
    WriteTx tx = write_begin(club, 0);
    g_autoptr(Mail) mail =
        db_mail(tx.db, db_int(tx.db, "SELECT max(id) FROM mail WHERE kind = ?", DB_TEXT(kind)));
    if (fate == SENT)
        club_mail_settle(&tx, mail, MAIL_SENT, NULL, NULL);
    else if (fate == REFUSED)
        club_mail_refused(&tx, mail, blame, NULL, "no");
    else
        club_mail_bounced(&tx, mail, blame, "no");
    assert_true(write_end(&tx, true, NULL));
}

static void a_turn_mail_is_never_given_up_and_other_mail_after_thirty_days(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    for (int day = 0; day < 40; day++) {
        befall(club, "turn", REFUSED, BLAME_CLUB);
        befall(club, "started", REFUSED, BLAME_CLUB);
        assert_int_equal(count(club, "SELECT count(*) FROM mail WHERE state = 'failed'"), day > 30);
        assert_in_range(count(club, "SELECT due FROM mail WHERE kind = 'turn'") - club_now(club), 5,
                        HOUR);
        test_wait(club, DAY);
    }
    befall(club, "turn", SENT, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + 41 * DAY);
}

static void a_clock_stands_through_bounces_until_a_mail_stays_away(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    for (int i = 0; i < 4; i++) {
        befall(club, "turn", SENT, BLAME_CLUB);
        test_wait(club, 20 * HOUR);
        befall(club, "turn", BOUNCED, BLAME_CLUB);
        test_wait(club, 4 * HOUR);
    }
    befall(club, "turn", SENT, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + 5 * DAY);
}

static void a_full_mailbox_ends_the_credit_and_takes_none_back(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    befall(club, "turn", REFUSED, BLAME_CLUB);
    test_wait(club, 2 * DAY);
    befall(club, "turn", REFUSED, BLAME_MAILBOX);
    assert_times_out_after(club, id, T0 + 3 * DAY);
}

static void a_player_who_has_the_turn_mail_gains_nothing_by_asking_again(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    befall(club, "turn", SENT, BLAME_CLUB);
    test_wait(club, HOUR);
    assert_acts(club, 0, club_notify_turns(tx, ANN, NULL, NULL));
    befall(club, "turn", REFUSED, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + DAY);
}

static void a_turn_in_a_digest_that_bounces_waits_from_that_digest_on(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, (club_set_mail_preference(tx, PREFER_DIGEST), true));
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    test_wait(club, 19 * HOUR); /* until seven in the morning */
    befall(club, "digest", SENT, BLAME_CLUB);
    test_wait(club, HOUR);
    befall(club, "turn", BOUNCED, BLAME_CLUB); /* the bounce quotes the enclosed turn's token */
    test_wait(club, 9 * HOUR);
    befall(club, "digest", SENT, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + DAY + 10 * HOUR);
}

static void answer_ann(Club *club, Id id, const char *kind)
{
    WriteTx tx = write_begin(club, ANN);
    g_autoptr(Game) game = game_load(tx.db, id, NULL);
    assert_true(
        club_notify(&tx, &(Notification){ANN, kind, game, game->row.turn, .important = true}));
    assert_true(write_end(&tx, true, NULL));
}

static Id start_and_answer(Club *club, const char *kind)
{
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    befall(club, "turn", SENT, BLAME_CLUB);
    test_wait(club, HOUR);
    answer_ann(club, id, kind);
    return id;
}

static void a_clock_stands_for_as_long_as_a_preview_is_refused(void **fixture)
{
    Club *club = *fixture;
    Id id = start_and_answer(club, "preview");
    for (int day = 0; day < 20; day++) {
        befall(club, "preview", REFUSED, BLAME_CLUB);
        test_wait(club, DAY);
    }
    befall(club, "preview", SENT, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + 21 * DAY);
}

static void a_clock_stands_while_a_refusal_waits_for_our_server(void **fixture)
{
    Club *club = *fixture;
    Id id = start_and_answer(club, "refused");
    assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, true), true));
    test_wait(club, 2 * DAY);
    assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, false), true));
    befall(club, "refused", SENT, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + 3 * DAY);
}

static void a_later_answer_that_goes_out_starts_the_clock_again(void **fixture)
{
    Club *club = *fixture;
    Id id = start_and_answer(club, "preview");
    befall(club, "preview", REFUSED, BLAME_CLUB);
    test_wait(club, 2 * DAY);
    answer_ann(club, id, "refused");
    befall(club, "refused", SENT, BLAME_CLUB);
    assert_times_out_after(club, id, T0 + 3 * DAY);
}

static void bounces_of_all_its_mails_add_at_most_fourteen_days_to_a_turn(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=3d", 2);
    for (int day = 0; day < 16; day++) {
        const char *kind = day < 8 ? "turn" : "preview";
        if (day == 8)
            answer_ann(club, id, kind);
        befall(club, kind, SENT, BLAME_CLUB);
        test_wait(club, DAY);
        befall(club, kind, BOUNCED, BLAME_CLUB);
        befall(club, kind, SENT, BLAME_CLUB);
    }
    assert_times_out_after(club, id, T0 + 17 * DAY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_evidence_about_an_address_blames_it),
        club_test(a_turn_mail_is_never_given_up_and_other_mail_after_thirty_days),
        club_test(a_clock_stands_through_bounces_until_a_mail_stays_away),
        club_test(a_full_mailbox_ends_the_credit_and_takes_none_back),
        club_test(a_player_who_has_the_turn_mail_gains_nothing_by_asking_again),
        club_test(a_turn_in_a_digest_that_bounces_waits_from_that_digest_on),
        club_test(a_clock_stands_for_as_long_as_a_preview_is_refused),
        club_test(a_clock_stands_while_a_refusal_waits_for_our_server),
        club_test(a_later_answer_that_goes_out_starts_the_clock_again),
        club_test(bounces_of_all_its_mails_add_at_most_fourteen_days_to_a_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
