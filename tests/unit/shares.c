/* One member can't cause more than their shares of mail, and honest play stays within them. */
#include "daemon/club/game.h"
#include "daemon/club/invitation.h"
#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
#include "daemon/club/table_result.h"
#include "db/sql.h"
#include "tests/support/clocks.h"

enum { SHARE = 250 };

static gint64 count(Club *club, const char *sql)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_int(tx.db, sql);
}

static gint64 mails(Club *club)
{
    return count(club, "SELECT count(*) FROM mail WHERE state = 'owed'");
}

static const GamePlan BOB_AND_CAS = {"kwantum", NULL, 2, {BOB, CAS}, "move=3d"};

static bool invite_and_withdraw(WriteTx *tx, GError **error)
{
    GamePlan plan = {"kwantum", NULL, 2, {tx->member, CAS}};
    Id id = club_invite(tx, &plan, false, error);
    return id && club_answer_invitation(tx, id, false, error);
}

static bool enter_and_withdraw(WriteTx *tx, GError **error)
{
    TableResult result = {.kind = "qwirkle", .seats = 2, .members = {BOB, CAS}, .scores = {9, 8}};
    Id id = club_table_result_enter(tx, &result, error);
    return id && club_table_result_answer(tx, id, false, error);
}

static bool start_and_resign(WriteTx *tx, GError **error)
{
    Id id = club_start(tx, &BOB_AND_CAS, error);
    g_autoptr(Game) game = id ? club_own_game(tx, id, error) : NULL;
    return game && club_resign(tx, game, error);
}

/* Does it until it is refused, which must be for the share. */
static void flood(Club *club, Id member, bool (*deed)(WriteTx *, GError **))
{
    for (int i = 0; i < SHARE; i++) {
        GError *error = NULL;
        WriteTx tx = write_begin(club, member);
        if (!write_end(&tx, deed(&tx, &error), &error)) {
            assert_refused(error, "post.over_share");
            return;
        }
    }
    fail_msg("it was never refused");
}

static void inviting_and_withdrawing_is_refused_past_the_share_for_a_day(void **fixture)
{
    Club *club = *fixture;
    flood(club, BOB, invite_and_withdraw);
    assert_int_equal(mails(club), SHARE);
    assert_int_equal(count(club, "SELECT count(*) FROM invitation"), SHARE / 2);
    flood(club, ANN, invite_and_withdraw); /* an organiser has a share for what any member may do */
    assert_int_equal(mails(club), 2 * SHARE);
    test_wait(club, DAY);
    assert_acts(club, BOB, invite_and_withdraw(tx, error));
}

static void entering_and_withdrawing_results_is_refused_past_the_share(void **fixture)
{
    flood(*fixture, BOB, enter_and_withdraw);
    assert_int_equal(mails(*fixture), SHARE);
}

static void starting_and_resigning_is_refused_past_the_share(void **fixture)
{
    flood(*fixture, BOB, start_and_resign);
    assert_in_range(mails(*fixture), SHARE - 3, SHARE + 3);
}

static void past_the_share_moves_are_mailed_and_a_game_can_be_resigned(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start(club, "kwantum", "", BOB, CAS);
    flood(club, BOB, invite_and_withdraw);
    test_move(club, id);
    assert_int_equal(test_mails_owed(club, CAS, "turn"), 1);
    test_resign(club, id, BOB);
    assert_int_equal(test_mails_owed(club, CAS, "result"), 1);
}

static bool toggle(WriteTx *tx, MailPreference other)
{
    club_set_mail_preference(tx, other);
    club_set_mail_preference(tx, PREFER_TURN);
    return true;
}

static void a_hundred_games_fit_and_their_repeated_turn_mails_wait(void **fixture)
{
    Club *club = *fixture;
    for (int i = 0; i < 100; i++)
        assert_acts(club, BOB, club_start(tx, &BOB_AND_CAS, error) != 0);
    for (int i = 0; i < 6; i++)
        assert_acts(club, BOB, toggle(tx, i % 2 ? PREFER_DIGEST : PREFER_NONE));
    assert_int_equal(test_mails_owed(club, BOB, "turn"), 100 + SHARE);
    test_wait(club, DAY);
    assert_int_equal(test_mails_owed(club, BOB, "turn"), 100 + SHARE + 100);
    assert_times_out_after(club, 100, TEST_EPOCH + 3 * DAY);
}

static bool owe_many(WriteTx *tx, const Notification *owed)
{
    for (int i = 0; i < SHARE + 50; i++)
        club_notify(tx, owed);
    return true;
}

static void what_an_organiser_does_as_such_has_no_share(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN,
                write_needs_organiser(tx, error) && owe_many(tx, &(Notification){BOB, "welcome"}));
    assert_int_equal(mails(club), SHARE + 50);
}

static void past_their_shares_one_answer_and_one_sign_in_link_go_an_hour(void **fixture)
{
    Club *club = *fixture;
    json_auto_t *thread = json_array();
    for (int hours = 0; hours < 2; hours++) {
        assert_acts(club, BOB, owe_many(tx, &(Notification){BOB, "help", .answers = thread}));
        assert_acts(club, 0, owe_many(tx, &(Notification){BOB, "sign-in"}));
        assert_int_equal(mails(club), 2 * (SHARE + hours));
        test_wait(club, HOUR);
    }
}

static void chat_after_a_game_waits_for_its_writers_share(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start(club, "kwantum", "", BOB, CAS);
    test_resign(club, id, CAS);
    flood(club, BOB, invite_and_withdraw);
    g_autoptr(Game) game = test_game(club, id);
    assert_acts(club, BOB, club_say(tx, game, "well played", error));
    test_wait(club, DAY - 1);
    assert_int_equal(test_mails_owed(club, CAS, "chat"), 0);
    test_wait(club, 1);
    assert_int_equal(test_mails_owed(club, CAS, "chat"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(inviting_and_withdrawing_is_refused_past_the_share_for_a_day),
        club_test(entering_and_withdrawing_results_is_refused_past_the_share),
        club_test(starting_and_resigning_is_refused_past_the_share),
        club_test(past_the_share_moves_are_mailed_and_a_game_can_be_resigned),
        club_test(a_hundred_games_fit_and_their_repeated_turn_mails_wait),
        club_test(what_an_organiser_does_as_such_has_no_share),
        club_test(past_their_shares_one_answer_and_one_sign_in_link_go_an_hour),
        club_test(chat_after_a_game_waits_for_its_writers_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
