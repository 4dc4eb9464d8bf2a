/* The counts in docs/hosts/limits.md: the last that fits is taken, and the next is refused. */
#include "daemon/club/application.h"
#include "daemon/club/clock.h"
#include "daemon/club/desk.h"
#include "daemon/club/invitation.h"
#include "daemon/club/leave.h"
#include "daemon/club/member.h"
#include "daemon/club/score_sheet.h"
#include "daemon/club/sign_in.h"
#include "daemon/club/table_result.h"
#include "daemon/club/tournament.h"
#include "db/sql.h"
#include "tests/support/club.h"

/* Takes the step with each number from `first` to `last`. */
static bool repeat(WriteTx *tx, bool (*step)(WriteTx *, int, GError **), int first, int last,
                   GError **error)
{
    for (int number = first; number <= last; number++)
        if (!step(tx, number, error))
            return false;
    return true;
}

static void assert_limit(Club *club, Id who, bool (*step)(WriteTx *, int, GError **), int most,
                         const char *code)
{
    assert_acts(club, who, repeat(tx, step, 1, most, error));
    assert_act_refused(club, who, step(tx, most + 1, error), code);
}

static bool make_token(WriteTx *tx, int number, GError **error)
{
    g_autofree char *token = club_own_api_token(tx, "a script", error);
    return token;
}

static void a_member_has_fifty_tokens_that_work(void **fixture)
{
    Club *club = *fixture;
    assert_limit(club, BOB, make_token, 50, "member.too_many_tokens");
    assert_acts(club, CAS, make_token(tx, 1, error));
    club->fixed_time += API_TOKEN_LIFE + 1;
    assert_acts(club, BOB, make_token(tx, 51, error));
}

static bool invite_or_offer(WriteTx *tx, int number, GError **error)
{
    return club_invite(tx, &(GamePlan){"qwirkle", NULL, 2, {tx->member, number % 2 ? DEE : 0}},
                       true, error);
}

static void a_member_has_fifty_open_invitations_and_offers(void **fixture)
{
    Club *club = *fixture;
    assert_limit(club, BOB, invite_or_offer, 50, "invitation.too_many");
    assert_acts(club, CAS, invite_or_offer(tx, 2, error));
    assert_acts(club, DEE, club_answer_invitation(tx, 1, false, error));
    assert_acts(club, BOB, invite_or_offer(tx, 51, error));
}

static bool enter_result(WriteTx *tx, int number, GError **error)
{
    return club_table_result_enter(
        tx, &(TableResult){"qwirkle", NULL, 2, {tx->member, DEE}, {number, 0}}, error);
}

static void a_member_has_a_hundred_table_results_waiting(void **fixture)
{
    Club *club = *fixture;
    assert_limit(club, BOB, enter_result, 100, "table.too_many");
    assert_acts(club, CAS, enter_result(tx, 1, error));
    assert_acts(club, DEE, club_table_result_answer(tx, 1, true, error));
    assert_acts(club, BOB, enter_result(tx, 101, error));
}

static bool start_sheet(WriteTx *tx, int number, GError **error)
{
    return club_score_sheet_start(tx, &(GamePlan){"qwirkle", NULL, 2, {BOB, CAS}}, error);
}

static void a_member_keeps_twenty_open_score_sheets(void **fixture)
{
    Club *club = *fixture;
    assert_limit(club, BOB, start_sheet, 20, "keeper.too_many");
    assert_acts(club, CAS, start_sheet(tx, 1, error));
    assert_acts(club, BOB, club_score_sheet_discard(tx, 1, error));
    assert_acts(club, BOB, start_sheet(tx, 21, error));
}

static bool write_turn(WriteTx *tx, int turn, GError **error)
{
    return club_score_sheet_play(tx, 1, turn, turn == 1 ? "red-star@0,0" : "pass", error);
}

static void a_score_sheet_has_five_hundred_turns(void **fixture)
{
    assert_acts(*fixture, BOB, start_sheet(tx, 1, error));
    assert_limit(*fixture, BOB, write_turn, 500, "keeper.full");
}

static bool enter_newcomer(WriteTx *tx, int number, GError **error)
{
    g_autofree char *name = g_strdup_printf("player %d", number);
    Id member = club_member_add(tx, &(Member){.name = name, .email = "all@club.test"}, error);
    return member && club_tournament_enter(tx, 1, member, error);
}

static void a_tournament_has_256_entrants(void **fixture)
{
    Club *club = *fixture;
    TournamentPlan plan = {"Open", {"qwirkle", .seats = 2}};
    assert_acts(club, ANN, club_tournament_create(tx, &plan, error));
    assert_limit(club, ANN, enter_newcomer, 256, "tournament.full");
    assert_acts(club, ANN, club_tournament_enter(tx, 1, DEE + 1, error)); /* who is in already */
    assert_acts(club, ANN, club_tournament_withdraw(tx, 1, DEE + 1, error));
    assert_acts(club, BOB, club_tournament_enter(tx, 1, BOB, error));
}

static void a_leave_or_an_extension_is_a_year_at_most(void **fixture)
{
    Club *club = *fixture;
    Id game = test_start(club, "qwirkle", "", BOB, CAS);
    assert_act_refused(club, ANN, club_extend(tx, game, 0, 365 * DAY + 1, "ill", error),
                       "clock.extension");
    assert_acts(club, ANN, club_extend(tx, game, 0, 365 * DAY, "ill", error));
    assert_act_refused(club, ANN, club_grant_leave(tx, BOB, NULL, 366, "ill", error), "leave.days");
    assert_acts(club, ANN, club_grant_leave(tx, BOB, NULL, 365, "ill", error));
}

static bool ask_to_join(WriteTx *tx, int number, GError **error)
{
    g_autofree char *address = g_strdup_printf("n%d@club.test", number);
    return club_join_ask(tx, address, LANGUAGE_EN, error);
}

static bool confirm_request(WriteTx *tx, int number, GError **error)
{
    g_autofree char *name = g_strdup_printf("n%d", number);
    g_autofree char *secret = db_text(
        tx->db, "SELECT link_secret FROM mail WHERE address = ? || '@club.test'", DB_TEXT(name));
    return club_join_apply(tx, secret, name, "", error);
}

static void fifty_requests_to_join_wait(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, club_joining_allow(tx, true, error));
    assert_acts(
        club, 0,
        repeat(tx, ask_to_join, 1, 25, error) && repeat(tx, confirm_request, 1, 25, error) &&
            repeat(tx, ask_to_join, 26, 51, error) && repeat(tx, confirm_request, 26, 50, error));
    assert_act_refused(club, 0, ask_to_join(tx, 52, error), "joining.too_many");
    assert_act_refused(club, 0, confirm_request(tx, 51, error), "joining.too_many");
    assert_acts(club, ANN, club_join_decline(tx, 1, error));
    assert_acts(club, 0, confirm_request(tx, 51, error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_member_has_fifty_tokens_that_work),
        club_test(a_member_has_fifty_open_invitations_and_offers),
        club_test(a_member_has_a_hundred_table_results_waiting),
        club_test(a_member_keeps_twenty_open_score_sheets),
        club_test(a_score_sheet_has_five_hundred_turns),
        club_test(a_tournament_has_256_entrants),
        club_test(a_leave_or_an_extension_is_a_year_at_most),
        club_test(fifty_requests_to_join_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
