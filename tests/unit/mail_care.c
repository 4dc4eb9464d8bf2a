/* What becomes of mail as days pass. */
#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
#include "daemon/mail/out/outbox.h"
#include "daemon/query/mail.h"
#include "db/inbound.h"
#include "db/sql.h"
#include "tests/support/club.h"

/* Runs a call without a result, which may use `act`, as one act. */
#define act_as(club, who, call) assert_acts(club, who, ((call), true))

static gint64 count(Club *club, const char *sql)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_int(tx.db, sql);
}

static void send_all(Club *club)
{
    g_autoptr(Outbox) outbox = outbox_new(club);
    while (outbox_send_next(outbox))
        continue;
}

static Id start_without_clock(Club *club, Id first, Id second)
{
    Id id = 0;
    GamePlan plan = {"kwantum", NULL, 2, {first, second}, "none"};
    assert_acts(club, 0, (id = club_start(tx, &plan, error)) != 0);
    return id;
}

static void a_digest_comes_each_morning_for_as_long_as_a_game_waits(void **fixture)
{
    Club *club = *fixture;
    act_as(club, BOB, club_set_mail_preference(tx, PREFER_DIGEST));
    Id game = start_without_clock(club, BOB, CAS);
    test_wait(club, 19 * HOUR - 1);
    assert_int_equal(test_mails_owed(club, BOB, "digest"), 0);
    test_wait(club, 1 + DAY);
    assert_int_equal(test_mails_owed(club, BOB, "digest"), 2);
    test_resign(club, game, CAS);
    test_wait(club, 5 * DAY);
    assert_int_equal(test_mails_owed(club, BOB, "digest"), 3);
    assert_int_equal(test_mails_owed(club, BOB, "turn") + test_mails_owed(club, BOB, "result"), 0);
}

static void a_reminder_skips_the_digest_but_not_a_stop(void **fixture)
{
    Club *club = *fixture;
    act_as(club, BOB, club_set_mail_preference(tx, PREFER_DIGEST));
    act_as(club, CAS, club_set_mail_preference(tx, PREFER_NONE));
    test_start(club, "kwantum", "", BOB, ANN);
    test_start(club, "kwantum", "", CAS, ANN);
    test_wait(club, 7 * DAY - HOUR);
    assert_int_equal(test_mails_owed(club, BOB, "reminder"), 1);
    assert_int_equal(count(club, "SELECT count(*) FROM mail WHERE member = 3"), 0);
}

static void bots_and_members_without_an_address_are_owed_nothing(void **fixture)
{
    Club *club = *fixture;
    act_as(club, 0, db_run(tx->db, "UPDATE member SET bot = 'random' WHERE id = 2"));
    act_as(club, 0, db_run(tx->db, "UPDATE member SET email = '' WHERE id = 3"));
    assert_acts(club, 0,
                !club_notify(tx, &(Notification){BOB, "help"}) &&
                    !club_notify(tx, &(Notification){CAS, "help"}));
    assert_acts(club, 0, club_notify(tx, &(Notification){CAS, "help", .address = "new@club.test"}));
    assert_acts(club, 0, club_notify(tx, &(Notification){0, "help", .address = "guest@club.test"}));
    send_all(club);
    assert_int_equal(count(club, "SELECT count(*) FROM mail WHERE sent_to = address"), 2);
}

static void fresh_turn_mails_come_again_after_an_hour(void **fixture)
{
    Club *club = *fixture;
    start_without_clock(club, BOB, CAS);
    for (int i = 0; i < 4; i++) {
        assert_acts(club, 0, (club_mail_refresh(tx, "Bob@club.test", NULL, true), true));
        assert_int_equal(test_mails_owed(club, BOB, "turn"), i < 3 ? 2 : 3);
        test_wait(club, HOUR / 3);
    }
}

static void no_mail_is_given_up_while_none_can_be_sent(void **fixture)
{
    Club *club = *fixture;
    g_autofree char *maildir = club_path(club, CLUB_MAILBOX);
    assert_true(g_file_set_contents(maildir, "in the way", -1, NULL));
    start_without_clock(club, BOB, CAS);
    club->fixed_time = TEST_EPOCH + 40 * DAY;
    send_all(club);
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *health = query_mail_health(&tx);
    assert_int_equal(field_int(health, "failed"), 0);
    assert_int_equal(field_int(health, "owed"), 2);
    assert_int_equal(field_int(health, "oldest_owed_age"), 40 * DAY);
    assert_non_null(field_text(health, "last_trouble"));
}

static void a_token_lasts_while_its_game_runs_and_ninety_days_more(void **fixture)
{
    Club *club = *fixture;
    Id game = start_without_clock(club, BOB, CAS);
    send_all(club);
    test_wait(club, 200 * DAY);
    test_resign(club, game, CAS);
    send_all(club);
    test_wait(club, 89 * DAY);
    assert_int_equal(count(club, "SELECT count(*) FROM mail"), 4);
    test_wait(club, 3 * DAY);
    assert_int_equal(count(club, "SELECT count(*) FROM mail"), 0);
}

static void receive(WriteTx *tx, int messages, Id member, gint64 cap)
{
    g_autoptr(GBytes) message = g_bytes_new_static("0123456789", 10);
    for (int i = 0; i < messages; i++) {
        g_autofree char *identity = g_uuid_string_random();
        Id id = db_inbound_add(tx->db, identity, "bob@club.test", member, "played", tx->now);
        db_inbound_keep(tx->db, id, message, cap);
    }
}

static void messages_are_kept_for_thirty_days_under_a_cap(void **fixture)
{
    Club *club = *fixture;
    act_as(club, 0, receive(tx, 600, BOB, 35));
    assert_int_equal(count(club, "SELECT sum(length(message)) FROM inbound_message"), 30);
    assert_int_equal(count(club, "SELECT min(inbound) FROM inbound_message"), 598);
    send_all(club);
    test_wait(club, 30 * DAY - HOUR);
    assert_int_equal(count(club, "SELECT count(*) FROM inbound"), 600);
    test_wait(club, 2 * DAY);
    assert_int_equal(count(club, "SELECT count(*) FROM inbound"), 0);
    assert_int_equal(count(club, "SELECT count(*) FROM inbound_message"), 0);
}

static void erasing_leaves_no_mail_of_that_member_and_all_of_the_others(void **fixture)
{
    Club *club = *fixture;
    act_as(club, BOB, club_set_mail_preference(tx, PREFER_DIGEST));
    start_without_clock(club, BOB, CAS);
    test_wait(club, DAY);
    act_as(club, 0, (receive(tx, 1, BOB, 99), receive(tx, 1, 0, 99)));
    act_as(club, 0, db_pause_add(tx->db, "bob@club.test", "550", tx->now));
    act_as(club, 0, club_mail_erase(tx, BOB));
    assert_int_equal(count(club, "SELECT count(*) FROM mail"), 1);
    assert_int_equal(test_mails_owed(club, CAS, "started"), 1);
    assert_int_equal(count(club, "SELECT 1 FROM inbound UNION SELECT 1 FROM inbound_message"
                                 " UNION SELECT 1 FROM mail_pause UNION SELECT 1 FROM mail_habit"),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_digest_comes_each_morning_for_as_long_as_a_game_waits),
        club_test(a_reminder_skips_the_digest_but_not_a_stop),
        club_test(bots_and_members_without_an_address_are_owed_nothing),
        club_test(fresh_turn_mails_come_again_after_an_hour),
        club_test(no_mail_is_given_up_while_none_can_be_sent),
        club_test(a_token_lasts_while_its_game_runs_and_ninety_days_more),
        club_test(messages_are_kept_for_thirty_days_under_a_cap),
        club_test(erasing_leaves_no_mail_of_that_member_and_all_of_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
