/* Members over time: links that last, requests that lapse, silence, settling and erasure. */
#include "daemon/club/member.h"

#include "daemon/club/application.h"
#include "daemon/club/desk.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/sign_in.h"
#include "daemon/query/audit.h"
#include "daemon/query/desk.h"
#include "db/sql.h"
#include "tests/support/club.h"

static gint64 number_from(Club *club, const char *sql)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    gint64 number = db_int(tx.db, sql);
    assert_true(read_end(&tx, NULL));
    return number;
}

static char *last_link(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_text(tx.db, "SELECT link_secret FROM mail ORDER BY id DESC");
}

static void a_past_member_cannot_play_until_someone_joins_under_that_name(void **fixture)
{
    Club *club = *fixture;
    Id past = 0;
    assert_acts(club, ANN, (past = club_member_find_or_add_past(tx, " Old  Piet", error)) != 0);
    assert_acts(club, ANN, club_member_find_or_add_past(tx, "OLD PIET", error) == past);
    assert_acts(club, ANN, club_member_find_or_add_past(tx, "Bob", error) == BOB);
    assert_acts(club, ANN, !db_member_named(tx->db, "Old Piet"));
    assert_act_refused(club, BOB, club_member_rename(tx, BOB, "Old Piet", error),
                       "member.name_taken");
    Member piet = {.name = "Old Piet", .email = "piet@club.test"};
    assert_acts(club, ANN, club_member_add(tx, &piet, error) == past);
    assert_acts(club, ANN, db_member_named(tx->db, "Old Piet") == past);
}

static void a_welcome_still_signs_in_after_four_weeks(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, club_member_welcome(tx, BOB, error));
    g_autofree char *link = last_link(club), *session = NULL;
    club->fixed_time += 28 * DAY;
    assert_acts(club, 0, (session = club_sign_in(tx, link, "", error)) != NULL);
}

static void a_member_can_change_nobody_else(void **fixture)
{
    Club *club = *fixture;
    static const char *const CODE = "club.organisers_only";
    assert_act_refused(club, BOB, club_member_rename(tx, CAS, "x", error), CODE);
    assert_act_refused(club, BOB, club_address_correct(tx, BOB, "x@club.test", error), CODE);
    assert_act_refused(club, BOB, club_member_appoint(tx, BOB, true, error), CODE);
    assert_act_refused(club, BOB, club_member_settle(tx, CAS, SETTLE_VOID, "x", error), CODE);
    assert_act_refused(club, BOB, club_member_erase(tx, CAS, "cas", SETTLE_RESIGN, "x", error),
                       CODE);
}

static void asking_to_join_floods_nobody_and_lapses(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, club_joining_allow(tx, true, error));
    for (int i = 0; i < 10; i++) {
        g_autofree char *same = g_strdup_printf("E.va+%d@club.test", i);
        assert_acts(club, 0, club_join_ask(tx, same, LANGUAGE_EN, error));
    }
    assert_int_equal(number_from(club, "SELECT count(*) FROM mail"), 3);
    for (int i = 3; i < 30; i++) {
        g_autofree char *other = g_strdup_printf("n%d@club.test", i);
        assert_acts(club, 0, club_join_ask(tx, other, LANGUAGE_EN, error));
    }
    assert_act_refused(club, 0, club_join_ask(tx, "z@club.test", LANGUAGE_EN, error),
                       "joining.too_many");
    assert_int_equal(test_mails_owed(club, ANN, "applicant"), 0);
    test_wait(club, JOIN_LINK_LIFE);
    assert_int_equal(number_from(club, "SELECT count(*) FROM application"), 0);
    assert_int_equal(number_from(club, "SELECT count(*) FROM mail"), 0);
}

static void changing_address_floods_nobody(void **fixture)
{
    Club *club = *fixture;
    for (int i = 0; i < 5; i++)
        assert_acts(club, BOB, club_address_ask(tx, "x@club.test", error));
    assert_act_refused(club, BOB, club_address_ask(tx, "x@club.test", error),
                       "member.too_many_mails");
}

static void assert_silent(Club *club, const char *expected)
{
    g_auto(ReadTx) tx = read_begin(club, ANN);
    json_auto_t *desk = query_desk(&tx, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    EACH_ITEM(member, json_object_get(desk, "silent"))
        g_string_append_printf(names, "%s ", field_text(member, "name"));
    assert_string_equal(g_strchomp(names->str), expected);
}

static void the_desk_lists_who_has_gone_silent_but_not_who_is_on_leave(void **fixture)
{
    Club *club = *fixture;
    test_start(club, "kwantum", "start=fixed", CAS, DEE);
    test_wait(club, 4 * DAY);
    assert_silent(club, "");
    test_wait(club, 2 * DAY);
    assert_silent(club, "cas");
    assert_acts(club, CAS, club_take_leave(tx, 30, error));
    assert_silent(club, "");
    test_wait(club, 25 * DAY);
    assert_silent(club, "ann bob dee");
}

static void give_bob_much_to_do(Club *club)
{
    Id ladder = 0;
    assert_acts(club, ANN,
                (ladder = club_ladder_create(tx, "L", &(GamePlan){"qwirkle"}, error)) != 0);
    assert_acts(club, BOB, club_ladder_join(tx, ladder, error));
    assert_acts(club, CAS, club_ladder_join(tx, ladder, error));
    assert_acts(club, CAS, club_ladder_challenge(tx, ladder, BOB, error));
    assert_acts(club, DEE,
                club_invite(tx, &(GamePlan){"qwirkle", NULL, 2, {DEE, BOB}}, true, error));
    assert_acts(club, ANN, club_start(tx, &(GamePlan){"qwirkle", NULL, 3, {ANN, BOB, DEE}}, error));
    assert_acts(club, BOB, club_take_leave(tx, 3, error));
}

static void erasure_settles_everything_and_lets_the_others_play_on(void **fixture)
{
    Club *club = *fixture;
    give_bob_much_to_do(club);
    assert_acts(club, BOB, club_member_erase(tx, BOB, "BOB", SETTLE_VOID, NULL, error));
    assert_int_equal(number_from(club, "SELECT count(*) FROM game WHERE ending = 'resigned'"), 1);
    assert_int_equal(number_from(club, "SELECT count(*) FROM game WHERE ending IS NULL"), 1);
    assert_int_equal(number_from(club, "SELECT count(*) FROM invitation WHERE outcome IS NULL"), 0);
    assert_int_equal(number_from(club, "SELECT sum(member * rung) FROM rung"), CAS);
    test_resign(club, 2, DEE);
    assert_int_equal(number_from(club, "SELECT count(*) FROM mail WHERE member = 2"), 0);

    assert_acts(club, ANN, club_member_erase(tx, CAS, "cas", SETTLE_VOID, "Asked", error));
    g_auto(ReadTx) tx = read_begin(club, 0);
    assert_int_equal(db_name_holder(tx.db, "former member 2"), CAS);
    json_auto_t *differences = audit_ladders(tx.db);
    assert_int_equal(json_array_size(differences), 0);
}

static void a_changed_rating_number_replays_the_ratings(void **fixture)
{
    Club *club = *fixture;
    Id game = test_start(club, "kwantum", "start=fixed", CAS, DEE);
    test_move(club, game);
    test_move(club, game);
    test_resign(club, game, DEE);
    assert_int_equal(number_from(club, "SELECT max(rating) FROM rating"), 1662);
    json_auto_t *typed = json_pack("{s:s}", "rating_start", "1000");
    assert_acts(club, ANN, club_rules_change(tx, typed, error));
    assert_int_equal(number_from(club, "SELECT max(rating) FROM rating"), 1162);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_past_member_cannot_play_until_someone_joins_under_that_name),
        club_test(a_welcome_still_signs_in_after_four_weeks),
        club_test(a_member_can_change_nobody_else),
        club_test(asking_to_join_floods_nobody_and_lapses),
        club_test(changing_address_floods_nobody),
        club_test(the_desk_lists_who_has_gone_silent_but_not_who_is_on_leave),
        club_test(erasure_settles_everything_and_lets_the_others_play_on),
        club_test(a_changed_rating_number_replays_the_ratings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
