/* Results, the ratings that follow from them, and an organiser's corrections. */
#include "daemon/club/game.h"
#include "daemon/club/result.h"
#include "daemon/club/ruling.h"
#include "daemon/model/rating.h"
#include "daemon/query/audit.h"
#include "db/journal.h"
#include "db/note.h"
#include "db/sql.h"
#include "tests/support/club.h"

static RatingStep rating_of(Club *club, Id member)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    RatingRules rules = rating_rules(tx.db);
    return rating_now(tx.db, &rules, "kwantum", member, tx.now);
}

static void assert_rated(Club *club, Id member, double rating, int games)
{
    assert_float_equal(rating_of(club, member).rating, rating, 0.005);
    assert_int_equal(rating_of(club, member).games, games);
}

static Result result_of(Club *club, Id game)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    Result result;
    assert_true(db_result(tx.db, db_result_of_game(tx.db, game), &result));
    return result;
}

static size_t differences(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *results = audit_results(tx.db), *ratings = audit_ratings(tx.db);
    assert_null(db_failure(tx.db));
    return json_array_size(results) + json_array_size(ratings);
}

static Id both_moved(Club *club, const char *options, Id first, Id second)
{
    Id game = test_start(club, "kwantum", options, first, second);
    for (int i = 0; i < 4; i++)
        test_move(club, game);
    return game;
}

static Id beats(Club *club, Id winner, Id loser)
{
    Id game = both_moved(club, "", winner, loser);
    test_resign(club, game, loser);
    return game;
}

static Result at_table(Time ended, Id winner, Id loser)
{
    return (Result){.origin = ORIGIN_TABLE,
                    .kind = "kwantum",
                    .ended = ended,
                    .seats = 2,
                    .seat = {{loser, 5}, {winner, 9}}};
}

static Id add(Club *club, Result result, RateWhen when)
{
    Id id = 0;
    assert_acts(club, 0, (id = club_result_add(tx, &result, when, error)) != 0);
    return id;
}

static void a_game_is_rated_once_and_the_deviation_grows_while_idle(void **fixture)
{
    Club *club = *fixture;
    Id game = beats(club, BOB, CAS);
    g_autoptr(Game) ended = test_game(club, game);
    assert_act_refused(club, CAS, club_resign(tx, ended, error), "game.over");
    assert_rated(club, BOB, 1662.31, 1);
    assert_rated(club, CAS, 1337.69, 1);
    assert_rated(club, DEE, 1500, 0);
    assert_float_equal(rating_of(club, BOB).deviation, 290.32, 0.005);
    club->fixed_time += (Time)30 * DAY;
    assert_float_equal(rating_of(club, BOB).deviation, 290.51, 0.005);
}

static void a_game_that_is_not_rated_says_why(void **fixture)
{
    Club *club = *fixture;
    g_autofree char *seed = g_strdup_printf("seed=%064d", 1);
    Id games[] = {both_moved(club, seed, ANN, BOB), both_moved(club, "variant=domino", ANN, BOB),
                  test_start(club, "kwantum", "", ANN, BOB), both_moved(club, "", DEE, BOB)};
    Unrated reasons[] = {UNRATED_SEED, UNRATED_LEARNING, UNRATED_NO_MOVE, UNRATED_BOT};
    test_move(club, games[2]);
    assert_acts(club, 0, db_run(tx->db, "UPDATE member SET bot = 'random' WHERE name = 'dee'"));
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        test_resign(club, games[i], BOB);
        assert_int_equal(result_of(club, games[i]).unrated, reasons[i]);
    }
    assert_rated(club, BOB, 1500, 0);
}

static Unrated bob_times_out(Club *club, Id id)
{
    club->fixed_time += MINUTE;
    g_autoptr(Game) game = test_game(club, id);
    assert_acts(club, 0, club_event(tx, game, STORED_TIMEOUT, 2, NULL, error));
    return result_of(club, id).unrated;
}

static void only_the_first_of_several_timeouts_without_a_move_is_rated(void **fixture)
{
    Club *club = *fixture;
    Id games[] = {both_moved(club, "", ANN, BOB), both_moved(club, "", CAS, BOB),
                  both_moved(club, "", DEE, BOB)};
    assert_int_equal(bob_times_out(club, games[0]), RATED);
    assert_int_equal(bob_times_out(club, games[1]), UNRATED_TIMEOUT_AGAIN);
    both_moved(club, "", ANN, BOB);
    assert_int_equal(bob_times_out(club, games[2]), RATED);
    assert_rated(club, CAS, 1500, 0);
}

static void results_are_rated_in_order_of_ending_however_they_come_in(void **fixture)
{
    Club *club = *fixture;
    beats(club, BOB, CAS);
    add(club, at_table(TEST_EPOCH - DAY, CAS, BOB), RATE_NOW);
    assert_rated(club, BOB, 1566.94, 2);
    assert_int_equal(differences(club), 0);

    add(club, at_table(TEST_EPOCH - HOUR, ANN, DEE), RATE_LATER);
    assert_int_equal(differences(club), 2);
    assert_acts(club, 0, (club_ratings_replay(tx), true));
    assert_rated(club, ANN, 1662.31, 1);
    assert_int_equal(differences(club), 0);
}

static void a_result_that_cannot_be_is_refused(void **fixture)
{
    Club *club = *fixture;
    Result bad[] = {at_table(TEST_EPOCH + 1, BOB, CAS),
                    at_table(TEST_EPOCH, BOB, BOB),
                    {.kind = "kwantum", .ended = 1, .seats = 5}};
    const char *codes[] = {"result.date", "game.player_twice", "result.seats"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_act_refused(club, 0, club_result_add(tx, &bad[i], RATE_NOW, error), codes[i]);
}

static void a_correction_keeps_the_end_time_and_replays_what_followed(void **fixture)
{
    Club *club = *fixture;
    Id first = beats(club, BOB, CAS);
    club->fixed_time += DAY;
    beats(club, BOB, CAS);
    for (int twice = 0; twice < 2; twice++)
        assert_acts(club, ANN, club_award_game(tx, first, WINNER(2), "a slip", error));
    assert_rated(club, BOB, 1566.94, 2);
    assert_true(result_of(club, first).awarded);
    assert_int_equal(result_of(club, first).ended, TEST_EPOCH);
    assert_int_equal(test_mails_owed(club, CAS, "corrected"), 1);

    assert_acts(club, ANN, club_void_game(tx, first, "neither", error));
    assert_rated(club, BOB, 1662.31, 1);
    assert_acts(club, ANN, club_award_game(tx, first, WINNER(1), "it stood after all", error));
    assert_false(result_of(club, first).awarded);
    assert_int_equal(result_of(club, first).ending, ENDING_RESIGNED);
    assert_int_equal(differences(club), 0);

    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *journal = db_journal(tx.db, first, 10);
    assert_int_equal(json_array_size(journal), 3);
    assert_string_equal(field_text(json_array_get(journal, 2), "reason"), "a slip");
}

static void a_running_game_is_awarded_drawn_or_voided_for_good(void **fixture)
{
    Club *club = *fixture;
    Id won = both_moved(club, "", ANN, BOB), drawn = both_moved(club, "", CAS, DEE);
    Id voided = both_moved(club, "", ANN, DEE);
    assert_acts(club, ANN, club_award_game(tx, won, WINNER(2), "why", error));
    assert_acts(club, ANN, club_award_game(tx, drawn, WINNER(1) | WINNER(2), "why", error));
    assert_acts(club, ANN, club_void_game(tx, voided, "why", error));
    assert_rated(club, BOB, 1662.31, 1);
    assert_rated(club, DEE, 1500, 1);
    assert_true(result_of(club, won).awarded && result_of(club, drawn).awarded);
    assert_int_equal(result_of(club, drawn).ending, ENDING_AGREED);
    assert_int_equal(result_of(club, voided).unrated, UNRATED_VOID);

    g_autoptr(Game) replayed = test_game(club, won), stopped = test_game(club, voided);
    assert_int_equal(play_status(replayed->play).place[1], 1);
    assert_act_refused(club, ANN, club_resign(tx, stopped, error), "game.over");
    assert_int_equal(differences(club), 0);
}

static void a_result_without_a_game_is_corrected_too(void **fixture)
{
    Club *club = *fixture;
    Id id = add(club, at_table(TEST_EPOCH, BOB, CAS), RATE_NOW);
    assert_acts(club, ANN, club_award_result(tx, id, WINNER(1), "columns swapped", error));
    assert_rated(club, CAS, 1662.31, 1);
    assert_acts(club, ANN, club_void_result(tx, id, "entered twice", error));
    assert_rated(club, CAS, 1500, 0);
    assert_int_equal(test_mails_owed(club, BOB, "corrected"), 2);
}

static void a_ruling_needs_an_organiser_a_reason_and_a_player(void **fixture)
{
    Club *club = *fixture;
    Id game = test_start(club, "kwantum", "", BOB, CAS);
    assert_act_refused(club, BOB, club_void_game(tx, game, "why", error), "club.organisers_only");
    assert_act_refused(club, ANN, club_void_game(tx, game, " \n", error), "result.reason");
    assert_act_refused(club, ANN, club_award_game(tx, game, 0, "why", error), "result.winners");
    assert_act_refused(club, ANN, club_award_game(tx, game, WINNER(3), "why", error),
                       "result.winners");
    assert_act_refused(club, ANN, club_void_result(tx, 7, "why", error), "result.not_found");
}

static void the_audit_finds_each_kind_of_damage(void **fixture)
{
    static const char *const DAMAGE[] = {"UPDATE rating SET rating = rating + 0.01",
                                         "DELETE FROM rating",
                                         "UPDATE result SET bar = 'bot'",
                                         "UPDATE seat SET place = 1",
                                         "UPDATE game SET ended = ended + 1",
                                         "UPDATE result SET game = NULL"};
    Club *club = *fixture;
    beats(club, BOB, CAS);
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGE); i++) {
        WriteTx tx = write_begin(club, 0);
        assert_true(db_run(tx.db, DAMAGE[i]));
        json_auto_t *results = audit_results(tx.db), *ratings = audit_ratings(tx.db);
        write_end(&tx, false, NULL);
        assert_true(json_array_size(results) + json_array_size(ratings) > 0);
    }
}

static void a_changed_number_takes_effect_by_a_replay(void **fixture)
{
    Club *club = *fixture;
    beats(club, BOB, CAS);
    assert_acts(club, 0,
                (db_note_set(tx->db, "rating_start", "1000"), club_ratings_replay(tx), true));
    assert_rated(club, BOB, 1162.31, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_game_is_rated_once_and_the_deviation_grows_while_idle),
        club_test(a_game_that_is_not_rated_says_why),
        club_test(only_the_first_of_several_timeouts_without_a_move_is_rated),
        club_test(results_are_rated_in_order_of_ending_however_they_come_in),
        club_test(a_result_that_cannot_be_is_refused),
        club_test(a_correction_keeps_the_end_time_and_replays_what_followed),
        club_test(a_running_game_is_awarded_drawn_or_voided_for_good),
        club_test(a_result_without_a_game_is_corrected_too),
        club_test(a_ruling_needs_an_organiser_a_reason_and_a_player),
        club_test(the_audit_finds_each_kind_of_damage),
        club_test(a_changed_number_takes_effect_by_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
