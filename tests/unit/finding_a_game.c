/* Invitations, offers, rematches, matches and results from a real table. */
#include "daemon/club/contest.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ruling.h"
#include "daemon/club/table_result.h"
#include "daemon/query/match.h"
#include "db/invitation.h"
#include "db/member.h"
#include "db/result.h"
#include "tests/support/club.h"

static void propose(Club *club, GamePlan plan, int games)
{
    assert_acts(club, plan.members[0], club_propose(tx, &(Proposal){plan, false, games}, error));
}

static void answer(Club *club, Id member, Id invitation, bool yes)
{
    assert_acts(club, member, club_answer_invitation(tx, invitation, yes, error));
}

static void assert_outcome(Club *club, Id id, const char *expected)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    g_autoptr(Invitation) invitation = db_invitation(tx.db, id);
    assert_string_equal(INVITATION_STATUSES[invitation->status], expected);
}

static void assert_seats(Club *club, Id id, Id first, Id second)
{
    g_autoptr(Game) game = test_game(club, id);
    assert_int_equal(game->row.seat[0].member, first);
    assert_int_equal(game->row.seat[1].member, second);
}

static bool frame_applies(const char *chosen)
{
    g_autofree char *text = g_strconcat("frame=2x6 ", chosen, NULL);
    json_auto_t *options = options_parse(text, NULL);
    json_auto_t *kept = options_that_apply(game_kind_find("kwantum", NULL), options);
    return json_object_get(kept, "frame");
}

static void the_frame_applies_to_a_closed_field_or_a_fixed_start(void **fixture)
{
    assert_true(frame_applies("field=closed"));
    assert_true(frame_applies("field=escape start=straight"));
    assert_true(frame_applies("start=fixed"));
    assert_true(frame_applies("field=closed position=own"));
    assert_false(frame_applies(""));
    assert_false(frame_applies("start=fixed position=own"));
    assert_false(frame_applies("variant=unit field=closed start=fixed"));
    assert_false(frame_applies("variant=domino start=fixed"));
}

static void an_invitation_expires_after_two_weeks(void **fixture)
{
    Club *club = *fixture;
    propose(club, (GamePlan){"qwirkle", NULL, 3, {ANN, BOB, CAS}}, 1);
    answer(club, BOB, 1, true);
    test_wait(club, 14 * DAY - 1);
    assert_outcome(club, 1, "open");
    test_wait(club, 1);
    assert_outcome(club, 1, "expired");
    assert_act_refused(club, CAS, club_answer_invitation(tx, 1, true, error), "invitation.closed");
    assert_int_equal(test_mails_owed(club, BOB, "called-off"), 1);
    assert_int_equal(test_mails_owed(club, CAS, "called-off"), 0);
}

static void an_offer_starts_when_its_seats_are_taken(void **fixture)
{
    Club *club = *fixture;
    propose(club, (GamePlan){"qwirkle", NULL, 3, {ANN}}, 1);
    answer(club, BOB, 1, true);
    answer(club, BOB, 1, true);
    answer(club, BOB, 1, false);
    answer(club, CAS, 1, true);
    assert_outcome(club, 1, "open");
    answer(club, DEE, 1, true);
    assert_seats(club, 1, ANN, CAS);
    assert_act_refused(club, BOB, club_answer_invitation(tx, 1, true, error), "invitation.taken");
}

static void a_bot_accepts_at_once(void **fixture)
{
    Club *club = *fixture;
    Member robot = {.name = "robot", .email = "", .language = "en", .bot = "random"};
    assert_acts(club, 0, (robot.id = db_member_add(tx->db, &robot, tx->now)));
    propose(club, (GamePlan){"kwantum", NULL, 2, {ANN, robot.id}}, 1);
    assert_seats(club, 1, ANN, robot.id);
}

static void a_rematch_turns_the_seats_and_starts_once_when_both_ask(void **fixture)
{
    Club *club = *fixture;
    Id first = test_start(club, "kwantum", "start=fixed frame=2x6", ANN, BOB);
    assert_act_refused(club, ANN, club_rematch(tx, first, error), "invitation.game_not_over");
    test_resign(club, first, BOB);
    assert_act_refused(club, CAS, club_rematch(tx, first, error), "game.not_a_player");
    const Id askers[] = {ANN, ANN, BOB, BOB};
    for (size_t i = 0; i < G_N_ELEMENTS(askers); i++)
        assert_acts(club, askers[i], club_rematch(tx, first, error) == 1);
    assert_seats(club, first + 1, BOB, ANN);
    g_autoptr(Game) again = test_game(club, first + 1);
    assert_string_equal(field_text(again->row.options, "frame"), "2x6");
}

static void assert_match(Club *club, const char *expected)
{
    g_auto(ReadTx) tx = read_begin(club, ANN);
    json_auto_t *match = query_match(&tx, 1, NULL);
    g_autofree char *text =
        g_strdup_printf("%g-%g in %zu%s", json_number_value(json_object_get(match, "first_points")),
                        json_number_value(json_object_get(match, "second_points")),
                        json_array_size(json_object_get(match, "games")),
                        field_int(match, "ended") ? ", over" : "");
    assert_string_equal(text, expected);
}

static void a_match_plays_its_games_in_turn_with_seats_alternating(void **fixture)
{
    Club *club = *fixture;
    propose(club, (GamePlan){"qwirkle", NULL, 2, {ANN, BOB}}, 4);
    answer(club, BOB, 1, true);
    test_resign(club, 1, BOB);
    assert_seats(club, 2, BOB, ANN);
    assert_acts(club, ANN, club_award_game(tx, 1, WINNER(1) | WINNER(2), "agreed", error));
    assert_match(club, "0.5-0.5 in 2");
    assert_acts(club, ANN, club_void_game(tx, 2, "mail trouble", error));
    assert_seats(club, 3, ANN, BOB);
    test_resign(club, 3, ANN);
    test_resign(club, 4, ANN);
    assert_match(club, "0.5-2.5 in 4, over");
    assert_int_equal(test_mails_owed(club, ANN, "match-over"), 1);
}

static void a_member_who_is_withdrawn_leaves_invitations_offers_and_matches(void **fixture)
{
    Club *club = *fixture;
    propose(club, (GamePlan){"qwirkle", NULL, 2, {CAS, BOB}}, 6);
    answer(club, BOB, 1, true);
    propose(club, (GamePlan){"qwirkle", NULL, 2, {DEE, BOB}}, 1);
    propose(club, (GamePlan){"qwirkle", NULL, 2, {BOB}}, 1);
    assert_acts(club, ANN, club_contests_withdraw_member(tx, BOB, error));
    assert_outcome(club, 2, "declined");
    assert_outcome(club, 3, "withdrawn");
    test_resign(club, 1, BOB);
    assert_match(club, "6-0 in 1, over");
}

static void a_table_result_counts_once_when_an_opponent_confirms_it(void **fixture)
{
    Club *club = *fixture;
    TableResult entry = {"qwirkle", "2025-12-20", 2, {BOB, CAS}, {180, 201}};
    assert_acts(club, BOB, club_table_result_enter(tx, &entry, error) == 1);
    assert_acts(club, BOB, club_table_result_enter(tx, &entry, error) == 1);
    assert_int_equal(test_mails_owed(club, CAS, "table-result"), 1);
    assert_act_refused(club, BOB, club_table_result_answer(tx, 1, true, error), "table.not_yours");
    assert_act_refused(club, DEE, club_table_result_answer(tx, 1, true, error), "table.not_yours");
    assert_acts(club, CAS, club_table_result_enter(tx, &entry, error) == 1);
    assert_acts(club, ANN, club_table_result_answer(tx, 1, true, error));
    assert_act_refused(club, CAS, club_table_result_answer(tx, 1, false, error), "table.counts");

    g_auto(ReadTx) tx = read_begin(club, 0);
    Result result = {0};
    assert_false(db_result(tx.db, 2, &result));
    assert_true(db_result(tx.db, 1, &result));
    assert_int_equal(result.ended, TEST_EPOCH - 12 * DAY);
    assert_int_equal(result.seat[1].place, 1);
    assert_int_equal(result.unrated, RATED);
}

static void a_rejected_or_future_table_result_never_counts(void **fixture)
{
    Club *club = *fixture;
    TableResult entry = {"kwantum", "2026-01-02", 2, {BOB, CAS}, {20, 9}};
    assert_act_refused(club, BOB, club_table_result_enter(tx, &entry, error), "table.in_future");
    entry.date = "2026-01-01";
    assert_acts(club, BOB, club_table_result_enter(tx, &entry, error));
    assert_acts(club, CAS, club_table_result_answer(tx, 1, false, error));
    assert_act_refused(club, ANN, club_table_result_answer(tx, 1, true, error), "table.dropped");
    assert_int_equal(test_mails_owed(club, BOB, "table-answer"), 1);
}

static Unrated unrated_of(Club *club, Id id)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    Result result = {0};
    assert_true(db_result(tx.db, id, &result));
    return result.unrated;
}

static void a_table_result_of_a_variant_for_learning_is_not_rated(void **fixture)
{
    Club *club = *fixture;
    TableResult entry = {"kwantum", NULL, 2, {BOB, CAS}, {20, 9}, "domino"};
    assert_acts(club, BOB, club_table_result_enter(tx, &entry, error) == 1);
    entry.variant = "spinfield"; /* which is another game, so it doesn't confirm the first */
    assert_acts(club, CAS, club_table_result_enter(tx, &entry, error) == 2);
    assert_acts(club, CAS, club_table_result_answer(tx, 1, true, error));
    assert_acts(club, BOB, club_table_result_answer(tx, 2, true, error));
    assert_int_equal(unrated_of(club, 1), UNRATED_LEARNING);
    assert_int_equal(unrated_of(club, 2), RATED);

    entry.variant = "dominoes";
    assert_act_refused(club, BOB, club_table_result_enter(tx, &entry, error), "options.bad_choice");
    entry.kind = "qwirkle";
    assert_act_refused(club, BOB, club_table_result_enter(tx, &entry, error), "result.no_variants");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_applies_to_a_closed_field_or_a_fixed_start),
        club_test(an_invitation_expires_after_two_weeks),
        club_test(an_offer_starts_when_its_seats_are_taken),
        club_test(a_bot_accepts_at_once),
        club_test(a_rematch_turns_the_seats_and_starts_once_when_both_ask),
        club_test(a_match_plays_its_games_in_turn_with_seats_alternating),
        club_test(a_member_who_is_withdrawn_leaves_invitations_offers_and_matches),
        club_test(a_table_result_counts_once_when_an_opponent_confirms_it),
        club_test(a_rejected_or_future_table_result_never_counts),
        club_test(a_table_result_of_a_variant_for_learning_is_not_rated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
