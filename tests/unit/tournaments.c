/* Tournaments through the real actions. */
#include "daemon/club/contest.h"
#include "daemon/club/member.h"
#include "daemon/club/result.h"
#include "daemon/club/ruling.h"
#include "daemon/club/tournament.h"
#include "daemon/query/tournament.h"
#include "db/tournament.h"
#include "tests/support/club.h"

enum { CUP = 1 };

/* Members 1 to `players` sign up. */
static void open_cup(Club *club, int players, const char *starts)
{
    TournamentPlan cup = {"Cup", {"qwirkle"}, .starts = starts};
    assert_acts(club, ANN, club_tournament_create(tx, &cup, error) == CUP);
    for (Id id = 1; id <= players; id++) {
        g_autofree char *name = g_strdup_printf("p%d", (int)id);
        if (id > DEE)
            assert_acts(
                club, ANN,
                club_member_add(tx, &(Member){.name = name, .email = "p@club.test"}, error));
        assert_acts(club, id, club_tournament_enter(tx, CUP, id, error));
    }
}

static void start_cup(Club *club, int players)
{
    open_cup(club, players, NULL);
    assert_acts(club, ANN, club_tournament_start(tx, CUP, error));
}

static json_t *cup(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, ANN);
    json_auto_t *tournament = query_tournament(&tx, CUP, NULL);
    return tournament_summary(tournament);
}

static void assert_names(const json_t *pool, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    EACH_ITEM(row, json_object_get(pool, "standings"))
        g_string_append_printf(text, "%s%s %g", text->len ? ", " : "", field_text(row, "name"),
                               json_number_value(json_object_get(row, "points")));
    assert_string_equal(text->str, expected);
}

static void assert_cup(Club *club, const char *status, const char *standings)
{
    json_auto_t *summary = cup(club);
    assert_string_equal(field_text(summary, "status"), status);
    assert_names(summary, standings);
}

/* In each game that is running now, the member with the higher number resigns. */
static void play_on(Club *club)
{
    ReadTx tx = read_begin(club, 0);
    g_autoptr(GArray) running = db_tournament_games_running(tx.db, CUP, G_MAXINT);
    read_end(&tx, NULL);
    EACH_OF(Id, id, running) {
        g_autoptr(Game) game = test_game(club, *id);
        test_resign(club, game->row.id, MAX(game->row.seat[0].member, game->row.seat[1].member));
    }
}

static void it_starts_on_its_day_and_mails_at_the_start_and_the_end(void **fixture)
{
    Club *club = *fixture;
    open_cup(club, 3, "2026-01-02");
    test_wait(club, 20 * HOUR);
    assert_cup(club, "signup", "");
    test_wait(club, HOUR);
    assert_cup(club, "playing", "ann 0, bob 0, cas 0");
    assert_act_refused(club, DEE, club_tournament_enter(tx, CUP, DEE, error),
                       "tournament.signup_closed");
    play_on(club);
    assert_cup(club, "finished", "ann 2, bob 1, cas 0");
    assert_int_equal(test_mails_owed(club, CAS, "tournament-start"), 1);
    assert_int_equal(test_mails_owed(club, CAS, "tournament-end"), 1);
    assert_int_equal(test_mails_owed(club, DEE, "tournament-end"), 0);
}

static void with_one_player_on_its_day_it_is_called_off(void **fixture)
{
    Club *club = *fixture;
    open_cup(club, 2, "2026-01-02");
    assert_acts(club, ANN, club_tournament_withdraw(tx, CUP, ANN, error));
    test_wait(club, DAY);
    assert_cup(club, "cancelled", "");
    assert_int_equal(test_mails_owed(club, ANN, "tournament-off"), 1);
    assert_int_equal(test_mails_owed(club, BOB, "tournament-off"), 1);
}

/* With four players, Dee plays in games 1 (Ann), 3 (Cas) and 5 (Bob). */
static void an_early_withdrawal_strikes_and_voids(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, 4);
    test_resign(club, 1, DEE);
    assert_act_refused(club, BOB, club_tournament_withdraw(tx, CUP, DEE, error),
                       "club.organisers_only");
    assert_acts(club, DEE, club_tournament_withdraw(tx, CUP, DEE, error));
    g_autoptr(Game) game = test_game(club, 3);
    assert_int_equal(game->row.ending, ENDING_VOID);
    play_on(club);
    assert_cup(club, "finished", "ann 2, bob 1, cas 0");
}

static void a_late_withdrawal_loses_the_rest(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, 4);
    test_resign(club, 1, ANN);
    test_resign(club, 5, BOB);
    assert_acts(club, ANN, club_contests_withdraw_member(tx, DEE, error));
    assert_cup(club, "playing", "cas 1, ann 0, bob 0, dee 2");
}

static void a_correction_changes_the_table_and_announces_a_new_winner(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, 3); /* bob-cas, ann-bob, cas-ann */
    play_on(club);
    assert_acts(club, ANN, club_award_game(tx, 1, WINNER(1) | WINNER(2), "agreed", error));
    assert_cup(club, "finished", "ann 2, bob 0.5, cas 0.5");
    assert_int_equal(test_mails_owed(club, CAS, "tournament-end"), 1);
    assert_acts(club, ANN, club_award_game(tx, 2, WINNER(2), "misread", error));
    assert_acts(club, ANN, club_void_game(tx, 3, "mail trouble", error));
    assert_cup(club, "finished", "bob 1.5, cas 0.5, ann 0");
    assert_int_equal(test_mails_owed(club, CAS, "tournament-end"), 2);
}

static void nine_are_split_by_rating_and_the_winners_play_a_final(void **fixture)
{
    Club *club = *fixture;
    open_cup(club, 9, NULL);
    Result upset = {.origin = ORIGIN_TABLE,
                    .kind = "qwirkle",
                    .ended = TEST_EPOCH,
                    .seats = 2,
                    .seat = {{9, 100}, {ANN, 50}}};
    assert_acts(club, ANN, club_result_add(tx, &upset, RATE_NOW, error));
    assert_acts(club, ANN, club_tournament_start(tx, CUP, error));
    play_on(club);
    json_auto_t *summary = cup(club);
    const json_t *groups = json_object_get(summary, "groups");
    assert_names(json_array_get(groups, 0), "ann 4, dee 3, p5 2, p8 1, p9 0");
    assert_names(json_array_get(groups, 1), "bob 3, cas 2, p6 1, p7 0");
    assert_names(json_object_get(summary, "final"), "ann 0, bob 0");
    assert_int_equal(json_array_size(json_object_get(summary, "games")), 10 + 6 + 1);
    test_resign(club, 17, ANN);
    assert_cup(club, "finished", "bob 1, ann 0, dee 3, cas 2, p5 2, p6 1, p8 1, p7 0, p9 0");
    assert_int_equal(test_mails_owed(club, BOB, "tournament-start"), 2);
    assert_int_equal(test_mails_owed(club, BOB, "tournament-end"), 1);
}

static void it_ends_also_when_everyone_withdraws(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, 9);
    for (Id member = 1; member <= 9; member++)
        assert_acts(club, ANN, club_contests_withdraw_member(tx, member, error));
    json_auto_t *summary = cup(club);
    assert_string_equal(field_text(summary, "status"), "finished");
    assert_int_equal(json_array_size(json_object_get(summary, "winners")), 1);
}

static void it_ends_by_itself_when_nobody_moves(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, 3);
    test_wait(club, 8 * DAY);
    assert_int_equal(test_mails_owed(club, BOB, "tournament-end"), 1);
}

static void calling_it_off_voids_its_games_and_names_no_winner(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, 3);
    test_resign(club, 1, CAS);
    assert_acts(club, ANN, club_tournament_cancel(tx, CUP, error));
    g_autoptr(Game) game = test_game(club, 3);
    assert_int_equal(game->row.ending, ENDING_VOID);
    assert_cup(club, "cancelled", "bob 1, ann 0, cas 0");
    assert_int_equal(test_mails_owed(club, BOB, "tournament-end"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(it_starts_on_its_day_and_mails_at_the_start_and_the_end),
        club_test(with_one_player_on_its_day_it_is_called_off),
        club_test(an_early_withdrawal_strikes_and_voids),
        club_test(a_late_withdrawal_loses_the_rest),
        club_test(a_correction_changes_the_table_and_announces_a_new_winner),
        club_test(nine_are_split_by_rating_and_the_winners_play_a_final),
        club_test(it_ends_also_when_everyone_withdraws),
        club_test(it_ends_by_itself_when_nobody_moves),
        club_test(calling_it_off_voids_its_games_and_names_no_winner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
