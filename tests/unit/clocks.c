/* Both clocks, reminders, timeouts, gifts and extensions. */
#include "tests/support/clocks.h"
#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "db/journal.h"
#include "db/sql.h"
#include "engine/contest/clock.h"

#define T0 TEST_EPOCH

static bool is_stopped(const Stop *stops, size_t count, gint64 second)
{
    for (size_t i = 0; i < count; i++)
        if (stops[i].begins <= second && second < stops[i].ends)
            return true;
    return false;
}

static void the_arithmetic_agrees_with_counting_seconds(void **fixture)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 2000; round++) {
        Stop stops[4];
        for (int i = 0; i < 4; i++) {
            stops[i].begins = (i ? stops[i - 1].begins : 0) + g_rand_int_range(random, 0, 12);
            stops[i].ends = stops[i].begins + g_rand_int_range(random, 1, 15);
        }
        gint64 from = g_rand_int_range(random, 0, 30), ran = 0;
        for (gint64 at = from; at < 70; at++) {
            assert_int_equal(clock_ran(stops, 4, from, at), ran);
            if (!is_stopped(stops, 4, at))
                assert_int_equal(clock_runs_out(stops, 4, from, ran++), at);
        }
    }
}

static void a_bank_gains_a_day_a_move_but_never_exceeds_seven(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", NULL, 2);
    assert_int_equal(test_deadline(club, id), T0 + 7 * DAY);
    test_wait(club, 3 * DAY + 5);
    test_move(club, id);
    test_wait(club, HOUR);
    test_move(club, id);
    assert_int_equal(test_deadline(club, id), club->fixed_time + 5 * DAY - 5);
    test_move(club, id);
    assert_times_out_after(club, id, club->fixed_time + 7 * DAY);
}

static void a_move_clock_gives_each_turn_the_same_time(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=3d", 2);
    for (int turn = 0; turn < 3; turn++) {
        test_wait(club, 3 * DAY);
        test_move(club, id);
    }
    assert_times_out_after(club, id, T0 + 12 * DAY);
}

static void a_game_without_a_clock_waits_for_ever(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "none", 2);
    test_wait(club, 900 * DAY);
    assert_int_equal(test_deadline(club, id), 0);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 0);
    test_move(club, id);
    GamePlan plan = {"kwantum", NULL, 2, {ANN, BOB}, "none", CONTEST_LADDER};
    assert_act_refused(club, 0, club_start(tx, &plan, error), "clock.needed");
}

static void assert_reminded_after(Club *club, Id member, Time seconds)
{
    int before = test_mails_owed(club, member, "reminder");
    test_wait(club, seconds - 1);
    assert_int_equal(test_mails_owed(club, member, "reminder"), before);
    test_wait(club, 1);
    assert_int_equal(test_mails_owed(club, member, "reminder"), before + 1);
}

static void the_reminder_comes_with_a_day_or_a_third_left_whichever_is_less(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "bank=7d+1d", 2);
    assert_reminded_after(club, ANN, 6 * DAY);
    test_wait(club, 12 * HOUR);
    test_move(club, id);
    test_move(club, id);
    assert_reminded_after(club, ANN, 24 * HOUR); /* her bank was 36 hours */
    test_wait(club, 30 * DAY);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 2);
}

static void a_timeout_loses_whatever_the_score(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=1h", 2);
    g_autoptr(Game) game = NULL;
    do {
        test_move(club, id);
        g_clear_pointer(&game, game_free);
        game = test_game(club, id);
    } while (game->row.seat[game->row.on_turn - 1].score <=
             game->row.seat[2 - game->row.on_turn].score);
    assert_times_out_after(club, id, T0 + HOUR);
    g_autoptr(Game) ended = test_game(club, id);
    assert_int_equal(ended->row.seat[game->row.on_turn - 1].place, 2);
    assert_int_equal(test_mails_owed(club, ANN, "timed-out"), 0);
}

static void with_four_players_a_timeout_is_leaving_and_the_leaver_is_told(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=1d", 4);
    test_move(club, id);
    test_wait(club, DAY + 1);
    g_autoptr(Game) game = test_game(club, id);
    assert_true(game->row.seat[1].gone);
    assert_int_equal(game->row.on_turn, 3);
    assert_int_equal(test_mails_owed(club, BOB, "timed-out"), 1);
    test_wait(club, HOUR);
    test_resign(club, id, DEE); /* which does not start Cas's time anew */
    assert_times_out_after(club, id, T0 + 2 * DAY + 1);
}

static void a_late_move_or_agreement_is_refused_before_the_scheduler_has_run(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1h", 2);
    g_autoptr(Game) game = test_game(club, id);
    assert_acts(club, BOB, club_agree(tx, game, error));
    test_wait(club, HOUR);
    club->fixed_time++;
    assert_act_refused(club, ANN, club_play(tx, game, 1, "lay Y3 M50 north", error),
                       "clock.too_late");
    assert_act_refused(club, ANN, club_agree(tx, game, error), "clock.too_late");
    test_wait(club, 0);
    assert_int_equal(test_ending(club, id), ENDING_TIMEOUT);
}

static void each_opponent_may_give_three_days_once_a_turn(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "qwirkle", "move=3d", 3);
    g_autoptr(Game) game = test_game(club, id);
    assert_reminded_after(club, ANN, 2 * DAY);
    assert_acts(club, BOB, club_give_time(tx, game, 1, error));
    assert_act_refused(club, BOB, club_give_time(tx, game, 1, error), "clock.gift_given");
    assert_act_refused(club, ANN, club_give_time(tx, game, 1, error), "clock.gift_to_self");
    assert_act_refused(club, DEE, club_give_time(tx, game, 1, error), "game.not_a_player");
    assert_acts(club, CAS, club_give_time(tx, game, 1, error));
    assert_int_equal(test_deadline(club, id), T0 + 9 * DAY);
    test_wait(club, 7 * DAY);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 1);
    assert_int_equal(test_mails_owed(club, ANN, "more-time"), 2);

    test_move(club, id);
    g_autoptr(Game) later = test_game(club, id);
    assert_act_refused(club, CAS, club_give_time(tx, later, 1, error), "clock.gift_other_turn");
    assert_acts(club, CAS, club_give_time(tx, later, 2, error));
    assert_int_equal(test_deadline(club, id), T0 + 15 * DAY);
}

static void an_organiser_extends_a_clock_for_a_reason(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start_timed(club, "kwantum", "move=1d", 2);
    assert_act_refused(club, BOB, club_extend(tx, id, 0, DAY, "ill", error),
                       "club.organisers_only");
    assert_act_refused(club, ANN, club_extend(tx, id, 0, DAY, " ", error), "result.reason");
    assert_act_refused(club, ANN, club_extend(tx, id, 0, -5, "ill", error), "clock.extension");
    assert_act_refused(club, ANN, club_extend(tx, id, CAS, DAY, "ill", error),
                       "clock.not_their_game");
    assert_acts(club, ANN, club_extend(tx, id, 0, HOUR, "ill", error));
    assert_times_out_after(club, id, T0 + DAY + HOUR);
    assert_act_refused(club, ANN, club_extend(tx, id, 0, DAY, "ill", error), "clock.not_running");
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *journal = db_journal(tx.db, id, 10);
    assert_int_equal(json_array_size(journal), 1);
    assert_string_equal(field_text(json_array_get(journal, 0), "reason"), "ill");
}

static void extending_a_member_reaches_the_games_where_they_wait_too(void **fixture)
{
    Club *club = *fixture;
    Id waiting = test_start_timed(club, "kwantum", "move=1d", 2);
    Id moving = test_start_timed(club, "qwirkle", "bank=2d+1h", 2);
    test_start_timed(club, "kwantum", "none", 2);
    test_move(club, moving);
    assert_acts(club, ANN, club_extend(tx, 0, BOB, 2 * DAY, "moving house", error));
    assert_int_equal(test_deadline(club, moving), T0 + 4 * DAY);
    assert_int_equal(test_deadline(club, waiting), T0 + DAY);
    test_move(club, waiting);
    assert_int_equal(test_deadline(club, waiting), T0 + 3 * DAY);
}

static void a_game_that_ended_leaves_no_clock_and_sends_no_reminder(void **fixture)
{
    Club *club = *fixture;
    test_resign(club, test_start_timed(club, "kwantum", "move=1d", 2), BOB);
    g_autoptr(Game) voided = test_game(club, test_start_timed(club, "kwantum", "move=1d", 2));
    voided->row.ending = ENDING_VOID;
    voided->row.ended = T0;
    assert_acts(club, 0, (db_game_update(tx->db, &voided->row), true));
    test_wait(club, 9 * DAY);
    assert_int_equal(test_ending(club, voided->row.id), ENDING_VOID);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 0);
    g_auto(ReadTx) tx = read_begin(club, 0);
    assert_int_equal(db_int(tx.db, "SELECT count(*) FROM clock"), 0);
    assert_int_equal(db_int(tx.db, "SELECT count(*) FROM timer WHERE kind = 'clock'"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arithmetic_agrees_with_counting_seconds),
        club_test(a_bank_gains_a_day_a_move_but_never_exceeds_seven),
        club_test(a_move_clock_gives_each_turn_the_same_time),
        club_test(a_game_without_a_clock_waits_for_ever),
        club_test(the_reminder_comes_with_a_day_or_a_third_left_whichever_is_less),
        club_test(a_timeout_loses_whatever_the_score),
        club_test(with_four_players_a_timeout_is_leaving_and_the_leaver_is_told),
        club_test(a_late_move_or_agreement_is_refused_before_the_scheduler_has_run),
        club_test(each_opponent_may_give_three_days_once_a_turn),
        club_test(an_organiser_extends_a_clock_for_a_reason),
        club_test(extending_a_member_reaches_the_games_where_they_wait_too),
        club_test(a_game_that_ended_leaves_no_clock_and_sends_no_reminder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
