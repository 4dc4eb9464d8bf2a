/* The rules of docs/members/ladders.md, through the real actions. */
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/member.h"
#include "daemon/club/ruling.h"
#include "daemon/model/ladder.h"
#include "daemon/query/audit.h"
#include "db/sql.h"
#include "tests/support/club.h"

enum { A = 1, B, C, D, E, F, G, H, LADDER = 1 };

#define DAYS(count) ((Time)(count)*DAY)

/* The first `count` of A to H, who join in that order. */
static Club *ladder_of(void **fixture, int count)
{
    Club *club = *fixture;
    GamePlan plan = {"kwantum", .clock = "move=50d"};
    assert_acts(club, ANN, club_ladder_create(tx, "Test", &plan, error));
    for (Id member = A; member <= count; member++) {
        char name[] = {(char)('A' + member - 1), 0};
        if (member > DEE)
            assert_acts(
                club, 0,
                club_member_add(tx, &(Member){.name = name, .email = "a@club.test"}, error));
        assert_acts(club, member, club_ladder_join(tx, LADDER, error));
    }
    return club;
}

static void assert_order(Club *club, const char *expected)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    g_autoptr(GArray) order = db_ladder_order(tx.db, LADDER);
    char letters[H + 1] = "";
    for (guint i = 0; i < order->len; i++)
        letters[i] = (char)('A' + g_array_index(order, Id, i) - 1);
    assert_string_equal(letters, expected);
    json_auto_t *differences = audit_ladders(tx.db);
    assert_int_equal(json_array_size(differences), 0);
    assert_null(db_failure(tx.db));
}

static Id challenge(Club *club, Id challenger, Id defender)
{
    Id game = 0;
    assert_acts(club, challenger, (game = club_ladder_challenge(tx, LADDER, defender, error)) != 0);
    return game;
}

static void assert_barred(Club *club, Id challenger, Id defender, const char *code)
{
    assert_act_refused(club, challenger, club_ladder_challenge(tx, LADDER, defender, error), code);
}

static int seat_of(Club *club, Id id, Id member)
{
    g_autoptr(Game) game = test_game(club, id);
    return game_seat_of(game, member);
}

static void award(Club *club, Id game, Id winner)
{
    unsigned winners = winner ? WINNER(seat_of(club, game, winner)) : WINNER(1) | WINNER(2);
    assert_acts(club, ANN, club_award_game(tx, game, winners, "why", error));
}

/* Lets the member's time run out, and returns at that very second. */
static void time_out(Club *club, Id id, Id member)
{
    g_autoptr(Game) game = test_game(club, id);
    if (game->row.on_turn != game_seat_of(game, member))
        test_move(club, id);
    test_wait(club, DAYS(50) + 1);
}

static void the_worked_example_and_both_its_corrections_come_out(void **fixture)
{
    Club *club = ladder_of(fixture, F);
    Id first = challenge(club, D, A), second = challenge(club, D, C), third = challenge(club, F, B);
    test_resign(club, first, A);
    assert_order(club, "DABCEF");
    test_resign(club, second, D);
    assert_order(club, "CDABEF");
    award(club, third, 0);
    assert_order(club, "CDABEF");

    award(club, first, A);
    assert_order(club, "ABCDEF");
    award(club, first, D);
    award(club, third, F);
    assert_order(club, "CDAFBE");
    assert_acts(club, ANN, club_void_game(tx, third, "why", error));
    assert_order(club, "CDABEF");
}

static void the_reach_is_five_rungs_or_two_fifths(void **fixture)
{
    LadderRules rules = {5, 40};
    const int highest[][2] = {{2, 1}, {6, 1}, {7, 2}, {14, 9}, {15, 9}, {17, 11}, {40, 24}};
    for (size_t i = 0; i < G_N_ELEMENTS(highest); i++)
        assert_int_equal(ladder_highest_in_reach(&rules, highest[i][0]), highest[i][1]);

    Club *club = ladder_of(fixture, G);
    assert_barred(club, G, A, "ladder.out_of_reach");
    assert_barred(club, B, C, "ladder.not_above");
    assert_barred(club, B, B, "ladder.not_above");
    challenge(club, G, B);
}

static void two_go_out_and_three_come_in(void **fixture)
{
    Club *club = ladder_of(fixture, F);
    Id first = challenge(club, F, A);
    challenge(club, F, B);
    assert_barred(club, F, C, "ladder.you_full");
    challenge(club, B, A);
    challenge(club, C, A);
    assert_barred(club, D, A, "ladder.full");
    assert_int_equal(test_mails_owed(club, A, "challenged"), 3);
    test_resign(club, first, F);
    challenge(club, D, A);
    challenge(club, F, C);
}

static void a_pair_waits_a_week_whoever_challenges_and_swaps_seats(void **fixture)
{
    Club *club = ladder_of(fixture, B);
    Id game = challenge(club, B, A);
    assert_barred(club, B, A, "ladder.playing");
    for (int round = 0; round < 4; round++) {
        Id lower = round % 2 ? B : A, higher = A + B - lower;
        int seat = seat_of(club, game, A);
        test_resign(club, game, lower);
        test_wait(club, DAYS(7) - 1);
        assert_barred(club, lower, higher, "ladder.too_soon");
        test_wait(club, 1);
        game = challenge(club, lower, higher);
        assert_int_equal(seat_of(club, game, A), 3 - seat);
    }
}

static void leave_bars_challenges_and_frees_the_challengers_slot(void **fixture)
{
    Club *club = ladder_of(fixture, E);
    challenge(club, E, B);
    challenge(club, E, C);
    assert_acts(club, B, club_take_leave(tx, 3, error));
    assert_barred(club, B, A, "ladder.you_away");
    assert_barred(club, C, B, "ladder.away");
    challenge(club, E, D);
    assert_barred(club, E, A, "ladder.you_full");
    test_wait(club, DAYS(3));
    challenge(club, C, B);
}

static void a_timeout_loses_and_rests_until_a_move_or_a_word(void **fixture)
{
    Club *club = ladder_of(fixture, D);
    time_out(club, challenge(club, C, B), B);
    assert_order(club, "ACBD");
    assert_barred(club, B, A, "ladder.you_resting");
    assert_barred(club, D, B, "ladder.resting");
    assert_int_equal(test_mails_owed(club, B, "resting"), 1);
    assert_acts(club, B, club_ladders_back(tx) == 1);

    time_out(club, challenge(club, D, B), B);
    assert_barred(club, B, A, "ladder.you_resting");
    test_move(club, test_start(club, "kwantum", "start=fixed", B, C));
    challenge(club, B, A);
    test_wait(club, DAYS(31));
    assert_order(club, "ACDB");
}

static void thirty_days_of_rest_end_a_place_on_the_ladder(void **fixture)
{
    Club *club = ladder_of(fixture, C);
    time_out(club, challenge(club, B, A), A);
    test_wait(club, DAYS(30) - 1);
    assert_order(club, "BAC");
    test_wait(club, 1);
    assert_order(club, "BC");
    assert_int_equal(test_mails_owed(club, A, "off-ladder"), 1);
    assert_acts(club, A, club_ladder_join(tx, LADDER, error));
    challenge(club, A, C);
}

static void a_voided_timeout_rests_nobody(void **fixture)
{
    Club *club = ladder_of(fixture, C);
    Id game = challenge(club, B, A);
    time_out(club, game, A);
    assert_acts(club, ANN, club_void_game(tx, game, "our mail was down", error));
    assert_order(club, "ABC");
    challenge(club, C, A);
}

static void leaving_waits_for_the_last_game_which_still_counts(void **fixture)
{
    Club *club = ladder_of(fixture, E);
    Id up = challenge(club, B, A), down = challenge(club, D, B);
    assert_acts(club, B, club_ladder_leave(tx, LADDER, error));
    assert_barred(club, C, B, "ladder.leaving");
    test_resign(club, up, B);
    assert_order(club, "ABCDE");
    test_resign(club, down, B);
    assert_order(club, "ADCE");
    assert_barred(club, B, A, "ladder.you_off");
    assert_barred(club, E, B, "ladder.off");

    challenge(club, E, C);
    assert_acts(club, C, club_ladder_leave(tx, LADDER, error));
    assert_acts(club, C, club_ladder_join(tx, LADDER, error));
    challenge(club, C, A);
    assert_order(club, "ADCE");
}

static void a_game_against_someone_who_was_taken_off_moves_nobody(void **fixture)
{
    Club *club = ladder_of(fixture, D);
    Id lost = challenge(club, D, B), won = challenge(club, B, A);
    assert_acts(club, 0, (club_ladders_drop(tx, B), true));
    test_resign(club, lost, B);
    test_resign(club, won, A);
    assert_order(club, "ACD");
    assert_act_refused(club, C, club_ladder_remove(tx, LADDER, A, "why", error),
                       "club.organisers_only");
    assert_acts(club, ANN, club_ladder_remove(tx, LADDER, C, "moved away", error));
    assert_order(club, "AD");
}

static void assert_champion(Club *club, const char *name)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *seasons = db_ladder_seasons(tx.db, LADDER);
    assert_int_equal(json_array_size(seasons), 1);
    json_t *season = json_array_get(seasons, 0);
    assert_int_equal(field_int(season, "ended"), TEST_EPOCH + DAY);
    assert_string_equal(json_string_value(json_array_get(json_object_get(season, "standing"), 0)),
                        name);
}

static void a_season_ends_on_its_instant_and_follows_a_correction(void **fixture)
{
    Club *club = ladder_of(fixture, D);
    assert_act_refused(club, ANN, club_ladder_set_season(tx, LADDER, TEST_EPOCH, error),
                       "ladder.season_past");
    assert_acts(club, ANN, club_ladder_set_season(tx, LADDER, TEST_EPOCH + DAY, error));
    Id before = challenge(club, B, A), after = challenge(club, C, B);
    test_resign(club, before, A);
    club->fixed_time += DAY; /* and the timer is late */
    test_resign(club, after, B);
    test_wait(club, DAY);
    assert_champion(club, "bob");
    assert_int_equal(test_mails_owed(club, D, "season"), 1);

    assert_acts(club, D, club_ladder_leave(tx, LADDER, error));
    award(club, before, A);
    assert_champion(club, "ann");
    assert_order(club, "ACB");
}

static void a_season_ends_by_itself_on_a_quiet_ladder(void **fixture)
{
    Club *club = ladder_of(fixture, B);
    assert_acts(club, ANN, club_ladder_set_season(tx, LADDER, TEST_EPOCH + DAY, error));
    test_wait(club, DAY);
    assert_champion(club, "ann");
}

static void a_closed_ladder_only_finishes_its_games(void **fixture)
{
    Club *club = ladder_of(fixture, C);
    Id game = challenge(club, B, A);
    assert_acts(club, ANN, club_ladder_change(tx, LADDER, "Old", true, error));
    assert_barred(club, C, A, "ladder.closed");
    assert_act_refused(club, D, club_ladder_join(tx, LADDER, error), "ladder.closed");
    test_resign(club, game, A);
    assert_order(club, "BAC");
}

static void the_audit_finds_each_kind_of_damage(void **fixture)
{
    static const char *const DAMAGE[] = {
        "UPDATE rung SET rung = 4 - rung",
        "UPDATE rung SET rung = 7 WHERE rung = 3",
        "DELETE FROM rung WHERE rung = 3",
        "UPDATE ladder_step SET to_rung = 2 WHERE result",
        "UPDATE ladder_step SET at = at + 1 WHERE result",
        "UPDATE ladder_step SET standing = '[1]' WHERE standing NOT NULL",
        "UPDATE challenge SET running = 1"};
    Club *club = ladder_of(fixture, C);
    test_resign(club, challenge(club, C, A), A);
    assert_acts(club, ANN, club_ladder_set_season(tx, LADDER, TEST_EPOCH + DAY, error));
    test_wait(club, DAY);
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGE); i++) {
        WriteTx tx = write_begin(club, 0);
        assert_true(db_run(tx.db, DAMAGE[i]));
        json_auto_t *differences = audit_ladders(tx.db);
        write_end(&tx, false, NULL);
        assert_true(json_array_size(differences) > 0);
    }
}

static void a_result_its_rung_and_its_ratings_are_stored_together_or_not_at_all(void **fixture)
{
    Club *club = ladder_of(fixture, B);
    Id id = challenge(club, B, A);
    for (int i = 0; i < 4; i++)
        test_move(club, id);
    assert_acts(club, 0,
                (db_run_script(tx->db, "CREATE TRIGGER full BEFORE UPDATE ON rung"
                                       " BEGIN SELECT raise(FAIL, 'disk full'); END"),
                 true));
    unsigned winner = WINNER(seat_of(club, id, B));
    assert_act_refused(club, ANN, club_award_game(tx, id, winner, "why", error),
                       "club.cannot_store");
    assert_order(club, "AB");
    g_auto(ReadTx) tx = read_begin(club, 0);
    assert_int_equal(db_int(tx.db, "SELECT (SELECT count(*) FROM result) + count(*) FROM rating"),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(the_worked_example_and_both_its_corrections_come_out),
        club_test(the_reach_is_five_rungs_or_two_fifths),
        club_test(two_go_out_and_three_come_in),
        club_test(a_pair_waits_a_week_whoever_challenges_and_swaps_seats),
        club_test(leave_bars_challenges_and_frees_the_challengers_slot),
        club_test(a_timeout_loses_and_rests_until_a_move_or_a_word),
        club_test(thirty_days_of_rest_end_a_place_on_the_ladder),
        club_test(a_voided_timeout_rests_nobody),
        club_test(leaving_waits_for_the_last_game_which_still_counts),
        club_test(a_game_against_someone_who_was_taken_off_moves_nobody),
        club_test(a_season_ends_on_its_instant_and_follows_a_correction),
        club_test(a_season_ends_by_itself_on_a_quiet_ladder),
        club_test(a_closed_ladder_only_finishes_its_games),
        club_test(the_audit_finds_each_kind_of_damage),
        club_test(a_result_its_rung_and_its_ratings_are_stored_together_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
