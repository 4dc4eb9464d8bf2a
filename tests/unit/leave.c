/* Leave, and summer time. */
#include "daemon/club/leave.h"
#include "daemon/base/dates.h"
#include "daemon/club/clock.h"
#include "daemon/model/member.h"
#include "daemon/query/leave.h"
#include "tests/support/clocks.h"

#define T0 TEST_EPOCH

static gint64 of_leave(Club *club, Id member, const char *field)
{
    g_auto(ReadTx) tx = read_begin(club, member);
    json_auto_t *leave = query_leave(&tx);
    return field_int(leave, field);
}

static Time instant(const char *text)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    return g_date_time_to_unix(time);
}

static void wait_until(Club *club, const char *text)
{
    test_wait(club, instant(text) - club->fixed_time);
}

static void move_to_amsterdam(Club *club)
{
    assert_true(settings_set(club->settings, "club.timezone", "Europe/Amsterdam", NULL));
}

static void assert_shown(Club *club, Time time, const char *expected)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    Locale locale = member_locale(club, NULL);
    dates_add_time(shown, &locale, time);
    assert_string_equal(shown->str, expected);
}

static void leave_keeps_the_time_exactly_and_ends_by_itself(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    test_wait(club, DAY + 17);
    assert_acts(club, ANN, club_take_leave(tx, 14, error));
    assert_int_equal(of_leave(club, ANN, "away_until"), T0 + 15 * DAY + 17);
    test_wait(club, 14 * DAY);
    assert_int_equal(of_leave(club, ANN, "away_until"), 0);
    assert_int_equal(of_leave(club, ANN, "days_left"), 16);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 0);
    assert_times_out_after(club, id, T0 + 17 * DAY);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 1);
}

static void a_member_on_leave_may_move_and_the_opponents_clock_runs(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, club_take_leave(tx, 10, error));
    test_wait(club, DAY);
    Id id = test_start_timed(club, "kwantum", "bank=7d+0s", 2);
    assert_int_equal(test_deadline(club, id), T0 + 17 * DAY);
    test_wait(club, 4 * DAY);
    test_move(club, id);
    assert_int_equal(test_deadline(club, id), T0 + 12 * DAY);
    test_move(club, id);
    assert_times_out_after(club, id, T0 + 17 * DAY);
}

static void coming_back_early_refunds_whole_days_and_restarts_the_clocks(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    assert_act_refused(club, ANN, club_come_back(tx, error), "leave.not_away");
    assert_acts(club, ANN, club_take_leave(tx, 14, error));
    test_wait(club, 4 * DAY + HOUR);
    assert_acts(club, ANN, club_come_back(tx, error));
    assert_int_equal(of_leave(club, ANN, "days_left"), 25);
    assert_times_out_after(club, id, T0 + 7 * DAY + HOUR);
}

static void booked_leave_moves_the_deadline_until_it_is_cancelled(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 2);
    assert_acts(club, ANN, club_book_leave(tx, "2026-01-03", 5, error));
    assert_acts(club, ANN, club_book_leave(tx, "2026-02-01", 5, error));
    assert_int_equal(of_leave(club, ANN, "away_until"), 0);
    assert_int_equal(test_deadline(club, id), T0 + 8 * DAY);
    assert_act_refused(club, BOB, club_cancel_leave(tx, 1, error), "leave.not_found");
    assert_acts(club, ANN, club_cancel_leave(tx, 1, error));
    assert_int_equal(of_leave(club, ANN, "days_left"), 25);
    assert_times_out_after(club, id, T0 + 3 * DAY);
}

static void leaves_that_join_are_one_absence(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, BOB, club_book_leave(tx, "2026-01-03", 2, error));
    assert_acts(club, BOB, club_book_leave(tx, "2026-01-05", 2, error));
    assert_act_refused(club, BOB, club_take_leave(tx, 2, error), "leave.overlaps");
    wait_until(club, "2026-01-03T08:00:00Z");
    assert_int_equal(of_leave(club, BOB, "away_until"), instant("2026-01-07T00:00:00Z"));
    assert_acts(club, BOB, club_come_back(tx, error));
    assert_int_equal(of_leave(club, BOB, "days_left"), 29);
}

static void each_year_has_thirty_days_and_leave_over_new_year_uses_both(void **fixture)
{
    Club *club = *fixture;
    assert_act_refused(club, BOB, club_take_leave(tx, 31, error), "leave.too_few_days");
    assert_acts(club, BOB, club_take_leave(tx, 27, error));
    assert_act_refused(club, BOB, club_book_leave(tx, "2026-12-28", 10, error),
                       "leave.too_few_days");
    assert_acts(club, BOB, club_book_leave(tx, "2026-12-29", 10, error));
    assert_int_equal(of_leave(club, BOB, "days_left"), 0);
    wait_until(club, "2027-02-01T00:00:00Z");
    assert_int_equal(of_leave(club, BOB, "days_left"), 23);
}

static void bad_days_and_dates_are_refused(void **fixture)
{
    Club *club = *fixture;
    assert_act_refused(club, BOB, club_take_leave(tx, 0, error), "leave.days");
    assert_act_refused(club, BOB, club_take_leave(tx, G_MAXINT64, error), "leave.days");
    assert_act_refused(club, BOB, club_book_leave(tx, "2026-02-30", 1, error),
                       "plan.day_unreadable");
    assert_act_refused(club, BOB, club_book_leave(tx, "2025-12-31", 3, error),
                       "leave.date_out_of_reach");
    assert_act_refused(club, BOB, club_book_leave(tx, "9999-12-31", 3, error),
                       "leave.date_out_of_reach");
    assert_acts(club, BOB, club_book_leave(tx, "2026-01-01", 1, error));
    assert_int_equal(of_leave(club, BOB, "away_until"), T0 + DAY);
}

static void leave_taken_after_the_deadline_saves_nothing(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1h", 2);
    test_wait(club, HOUR);
    club->fixed_time++;
    assert_acts(club, ANN, club_take_leave(tx, 5, error));
    test_wait(club, 0);
    assert_int_equal(test_ending(club, id), ENDING_TIMEOUT);
}

static void granted_leave_costs_no_days_and_erasure_forgets_it(void **fixture)
{
    Club *club = *fixture;
    assert_act_refused(club, BOB, club_grant_leave(tx, BOB, "", 60, "ill", error),
                       "club.organisers_only");
    assert_acts(club, ANN, club_grant_leave(tx, BOB, "", 60, "ill", error));
    assert_int_equal(of_leave(club, BOB, "away_until"), T0 + 60 * DAY);
    assert_int_equal(of_leave(club, BOB, "days_left"), 30);
    assert_acts(club, 0, (club_forget_leave(tx, BOB), true));
    assert_int_equal(of_leave(club, BOB, "away_until"), 0);
}

static void clocks_count_elapsed_seconds_through_both_changes_of_summer_time(void **fixture)
{
    Club *club = *fixture;
    move_to_amsterdam(club);
    wait_until(club, "2026-03-27T19:00:00+01:00");
    Id spring = test_start_timed(club, "kwantum", "move=3d", 2);
    assert_shown(club, test_deadline(club, spring), "Monday 30 March, 20:00 CEST");
    assert_times_out_after(club, spring, club->fixed_time + 3 * DAY);
    wait_until(club, "2026-10-23T19:00:00+02:00");
    Id autumn = test_start_timed(club, "kwantum", "move=3d", 2);
    assert_shown(club, test_deadline(club, autumn), "Monday 26 October, 18:00 CET");
    assert_times_out_after(club, autumn, club->fixed_time + 3 * DAY);
}

static void booked_leave_runs_from_midnight_to_midnight_through_both_changes(void **fixture)
{
    Club *club = *fixture;
    move_to_amsterdam(club);
    assert_acts(club, ANN, club_book_leave(tx, "2026-03-28", 3, error));
    assert_acts(club, ANN, club_book_leave(tx, "2026-10-24", 3, error));
    wait_until(club, "2026-03-27T19:00:00+01:00");
    Id id = test_start_timed(club, "kwantum", "move=6h", 2);
    assert_times_out_after(club, id, instant("2026-03-31T01:00:00+02:00"));
    wait_until(club, "2026-10-24T00:30:00+02:00");
    assert_shown(club, of_leave(club, ANN, "away_until"), "Tuesday 27 October, 00:00 CET");
    assert_acts(club, ANN, club_come_back(tx, error));
    assert_int_equal(of_leave(club, ANN, "days_left"), 26);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(leave_keeps_the_time_exactly_and_ends_by_itself),
        club_test(a_member_on_leave_may_move_and_the_opponents_clock_runs),
        club_test(coming_back_early_refunds_whole_days_and_restarts_the_clocks),
        club_test(booked_leave_moves_the_deadline_until_it_is_cancelled),
        club_test(leaves_that_join_are_one_absence),
        club_test(each_year_has_thirty_days_and_leave_over_new_year_uses_both),
        club_test(bad_days_and_dates_are_refused),
        club_test(leave_taken_after_the_deadline_saves_nothing),
        club_test(granted_leave_costs_no_days_and_erasure_forgets_it),
        club_test(clocks_count_elapsed_seconds_through_both_changes_of_summer_time),
        club_test(booked_leave_runs_from_midnight_to_midnight_through_both_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
