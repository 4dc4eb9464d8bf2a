/* Nobody loses by the club's fault: pauses, outages, clock jumps, IMAP and a dead mail server. */
#include "daemon/club/downtime.h"
#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/leave.h"
#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
#include "daemon/club/outbox.h"
#include "daemon/club/resume.h"
#include "daemon/club/scheduler.h"
#include "db/sql.h"
#include "tests/support/clocks.h"

#define T0 TEST_EPOCH

static void run_scheduler(Club *club)
{
    while (scheduler_step(club))
        continue;
}

static void a_pause_stops_every_clock_also_of_games_that_start_in_it(void **fixture)
{
    Club *club = *fixture;
    Id before = test_start_timed(club, "qwirkle", "move=3d", 2);
    test_wait(club, DAY);
    assert_act_refused(club, BOB, club_pause(tx, true, "holidays", error), "club.organisers_only");
    assert_acts(club, ANN, club_pause(tx, true, "holidays", error));
    Id during = test_start_timed(club, "kwantum", "move=2s", 2);
    test_wait(club, 10 * DAY);
    assert_acts(club, ANN, club_pause(tx, true, "twice", error));
    test_move(club, during);
    test_wait(club, 10 * DAY + 5);
    assert_int_equal(test_deadline(club, before), 0);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 0);
    assert_acts(club, ANN, club_pause(tx, false, "over", error));
    assert_times_out_after(club, during, T0 + 21 * DAY + 7);
    assert_times_out_after(club, before, T0 + 23 * DAY + 5);
}

static void an_outage_is_credited_before_any_timeout(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    test_wait(club, DAY);
    test_outage(club, 9 * DAY);
    assert_int_equal(test_deadline(club, id), T0 + 12 * DAY);
    run_scheduler(club);
    assert_times_out_after(club, id, T0 + 12 * DAY);
}

static void a_gap_counts_only_if_it_is_over_ten_minutes(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    test_outage(club, 10 * MINUTE);
    test_outage(club, 10 * MINUTE + 1);
    assert_times_out_after(club, id, T0 + 3 * DAY + 10 * MINUTE + 1);
}

static void the_heartbeat_is_stored_each_minute(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1h", 2);
    int beats = 0;
    for (; club->fixed_time < T0 + 20 * MINUTE; club->fixed_time += 20)
        beats += scheduler_step(club);
    assert_int_equal(beats, 20);
    assert_int_equal(test_deadline(club, id), T0 + HOUR);
}

static void a_move_delivered_during_an_outage_is_in_time_and_costs_none_of_it(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "bank=3d+0s", 2);
    test_wait(club, DAY);
    test_outage(club, 9 * DAY);
    test_move(club, id);
    club->fixed_time += 5 * MINUTE; /* the daemon is still down */
    run_scheduler(club);
    assert_int_equal(test_deadline(club, id), club->fixed_time + 3 * DAY);
    test_move(club, id);
    assert_int_equal(test_deadline(club, id), club->fixed_time + 2 * DAY);
}

static void an_outage_during_leave_is_not_credited_twice(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    assert_acts(club, ANN, club_take_leave(tx, 5, error));
    test_wait(club, 4 * DAY);
    test_outage(club, 2 * DAY);
    assert_times_out_after(club, id, T0 + 9 * DAY);
}

static void when_the_time_jumps_back_a_deadline_stays_where_it_was(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    test_outage(club, -2 * HOUR);
    run_scheduler(club);
    assert_times_out_after(club, id, T0 + 3 * DAY);
}

static void a_jump_of_years_that_is_put_right_does_not_stop_the_clocks(void **fixture)
{
    Club *club = *fixture;
    Id idle = test_start_timed(club, "qwirkle", "move=3d", 2);
    Id moved = test_start_timed(club, "qwirkle", "move=3d", 2);
    test_wait(club, DAY);
    test_outage(club, 3000 * DAY);
    test_wait(club, HOUR);
    test_move(club, moved);
    test_outage(club, -3000 * DAY);
    run_scheduler(club);
    assert_times_out_after(club, idle, T0 + 3 * DAY + HOUR);
    assert_times_out_after(club, moved, T0 + 5 * DAY + HOUR);
}

static void use_imap(Club *club)
{
    assert_true(settings_set(club->settings, "mail.imap", "imaps://mail.club.test", NULL));
}

static void with_imap_a_timeout_waits_for_a_poll_begun_after_the_deadline(void **fixture)
{
    Club *club = *fixture;
    use_imap(club);
    Id id = test_start_timed(club, "kwantum", "move=1h", 2);
    test_wait(club, 2 * DAY);
    assert_acts(club, 0, (club_mailbox_polled(tx, T0 + HOUR), true));
    test_wait(club, 5);
    assert_int_equal(test_ending(club, id), ENDING_NONE);
    assert_acts(club, 0, (club_mailbox_polled(tx, T0 + HOUR + 1), true));
    test_wait(club, 0);
    assert_int_equal(test_ending(club, id), ENDING_TIMEOUT);
}

static bool play_polled(WriteTx *tx, Game *game, Time arrived, GError **error)
{
    tx->arrived = arrived;
    return club_play(tx, game, 1, "lay Y3 M50 north", error);
}

static void a_polled_move_counts_from_when_it_reached_the_mailbox(void **fixture)
{
    Club *club = *fixture;
    use_imap(club);
    Id id = test_start_timed(club, "kwantum", "bank=3h+1h", 2);
    g_autoptr(Game) game = test_game(club, id);
    test_wait(club, DAY);
    assert_act_refused(club, ANN, play_polled(tx, game, T0 + 3 * HOUR + 1, error),
                       "clock.too_late");
    assert_acts(club, ANN, play_polled(tx, game, T0 + 2 * HOUR, error));
    assert_int_equal(test_deadline(club, id), T0 + DAY + 3 * HOUR);
    test_move(club, id);
    assert_int_equal(test_deadline(club, id), T0 + DAY + 2 * HOUR);
}

static gint64 count_rows(Club *club, const char *sql)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_int(tx.db, sql);
}

static bool send_all_mail(WriteTx *tx)
{
    club_credit_mail_wait(tx, tx->now, false);
    db_run(tx->db, "UPDATE mail SET state = 'sent', due = ? WHERE state = 'owed'", DB_INT(tx->now));
    return true;
}

static void only_a_turn_whose_mail_waits_on_our_server_is_credited(void **fixture)
{
    Club *club = *fixture;
    Id told = test_start_timed(club, "kwantum", "move=9d", 2);
    assert_acts(club, 0, send_all_mail(tx));
    Id untold = test_start_timed(club, "kwantum", "move=1d", 2);
    assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, true), true));
    test_wait(club, 2 * DAY);
    Id later = test_start_timed(club, "kwantum", "move=1m", 2);
    test_wait(club, 2 * DAY + 7);
    assert_acts(club, 0, send_all_mail(tx));
    assert_times_out_after(club, later, T0 + 4 * DAY + 7 + MINUTE);
    assert_times_out_after(club, untold, T0 + 5 * DAY + 7);
    assert_times_out_after(club, told, T0 + 9 * DAY);
}

static void a_turn_mail_that_is_sent_again_neither_adds_credit_nor_takes_it(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=3d", 2);
    for (int outage = 0; outage < 2; outage++) {
        assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, true), true));
        test_wait(club, DAY);
        assert_acts(club, 0, send_all_mail(tx) && club_notify_turns(tx, ANN, NULL, NULL));
    }
    assert_times_out_after(club, id, T0 + 4 * DAY);
}

static void a_turn_mail_that_is_given_up_on_is_credited_until_the_server_is_back(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, true), true));
    test_wait(club, 5 * DAY);
    assert_acts(club, 0,
                db_run(tx->db, "UPDATE mail SET state = 'failed', due = ?", DB_INT(tx->now)));
    test_wait(club, 4 * DAY);
    assert_acts(club, 0, send_all_mail(tx));
    assert_int_equal(
        count_rows(club, "SELECT count(*) FROM mail WHERE kind = 'turn' AND state = 'sent'"), 1);
    assert_times_out_after(club, id, T0 + 10 * DAY);
}

static void a_turn_in_a_digest_is_credited_while_that_digest_waits(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, (club_set_mail_preference(tx, PREFER_DIGEST), true));
    Id id = test_start_timed(club, "kwantum", "move=3d", 2);
    assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, true), true));
    test_wait(club, 19 * HOUR); /* until seven in the morning */
    test_wait(club, 4 * DAY);
    assert_acts(club, 0, send_all_mail(tx));
    assert_times_out_after(club, id, T0 + 7 * DAY);
}

static void after_a_restore_the_new_turn_mail_is_the_one_that_is_waited_for(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=3d", 2);
    assert_acts(club, 0, send_all_mail(tx));
    test_wait(club, DAY);
    assert_acts(club, 0, club_resume_from_backup(tx, error));
    assert_acts(club, 0, (club_credit_mail_wait(tx, tx->now, true), true));
    test_wait(club, 4 * DAY);
    assert_acts(club, 0, send_all_mail(tx));
    assert_times_out_after(club, id, T0 + 7 * DAY);
}

static void a_restore_gives_new_tokens_to_what_a_digest_has_yet_to_bring(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, (club_set_mail_preference(tx, PREFER_DIGEST), true));
    test_start_timed(club, "kwantum", "move=3d", 2);
    test_wait(club, DAY);
    test_start(club, "qwirkle", "", BOB, ANN);
    assert_acts(club, 0, club_resume_from_backup(tx, error));
    assert_int_equal(
        count_rows(club,
                   "SELECT count(DISTINCT state) FROM mail WHERE state IN ('held', 'enclosed')"),
        2);
    assert_int_equal(
        count_rows(club,
                   "SELECT count(*) FROM mail WHERE state != 'dropped' AND token GLOB 'ended-*'"),
        0);
}

static void a_pause_or_an_outage_writes_no_row_for_each_game(void **fixture)
{
    Club *club = *fixture;
    for (int i = 0; i < 30; i++)
        test_start_timed(club, "kwantum", NULL, 2);
    test_outage(club, DAY);
    WriteTx tx = write_begin(club, ANN);
    gint64 before = db_int(tx.db, "SELECT total_changes()");
    club_heartbeat(&tx);
    bool done = club_pause(&tx, true, "why", NULL) && club_pause(&tx, false, "why", NULL);
    gint64 changes = db_int(tx.db, "SELECT total_changes()") - before;
    assert_true(write_end(&tx, done, NULL));
    assert_in_range(changes, 1, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_pause_stops_every_clock_also_of_games_that_start_in_it),
        club_test(an_outage_is_credited_before_any_timeout),
        club_test(a_gap_counts_only_if_it_is_over_ten_minutes),
        club_test(the_heartbeat_is_stored_each_minute),
        club_test(a_move_delivered_during_an_outage_is_in_time_and_costs_none_of_it),
        club_test(an_outage_during_leave_is_not_credited_twice),
        club_test(when_the_time_jumps_back_a_deadline_stays_where_it_was),
        club_test(a_jump_of_years_that_is_put_right_does_not_stop_the_clocks),
        club_test(with_imap_a_timeout_waits_for_a_poll_begun_after_the_deadline),
        club_test(a_polled_move_counts_from_when_it_reached_the_mailbox),
        club_test(only_a_turn_whose_mail_waits_on_our_server_is_credited),
        club_test(a_turn_mail_that_is_sent_again_neither_adds_credit_nor_takes_it),
        club_test(a_turn_mail_that_is_given_up_on_is_credited_until_the_server_is_back),
        club_test(a_turn_in_a_digest_is_credited_while_that_digest_waits),
        club_test(after_a_restore_the_new_turn_mail_is_the_one_that_is_waited_for),
        club_test(a_restore_gives_new_tokens_to_what_a_digest_has_yet_to_bring),
        club_test(a_pause_or_an_outage_writes_no_row_for_each_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
