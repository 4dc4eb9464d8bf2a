/* A year in a club of forty, through the real actions. */
#include "daemon/club/member.h"
#include "daemon/demo/populate.h"
#include "daemon/transfer/inspection.h"
#include "db/sql.h"
#include "tests/support/club.h"

enum { MEMBERS = 40 };

static bool add_members(WriteTx *tx, GError **error)
{
    for (int number = DEE + 1; number <= MEMBERS; number++) {
        g_autofree char *name = g_strdup_printf("member %d", number);
        if (!club_member_add(tx, &(Member){.name = name, .email = "house@club.test"}, error))
            return false;
    }
    return true;
}

#define assert_at_least(db, least, sql)                                                            \
    assert_in_range(db_int(db, "SELECT count(*) FROM " sql), least, G_MAXINT)

static void after_a_year_all_that_is_stored_agrees_with_a_replay(void **fixture)
{
    Club *club = *fixture;
    assert_true(settings_set(club->settings, "club.timezone", "Europe/Amsterdam", NULL));
    assert_acts(club, 0, add_members(tx, error));
    g_autoptr(GError) error = NULL;
    if (!life_run(club, &(LifePlan){MEMBERS, 365, 10, 2026}, &error))
        fail_msg("refused: %s", error ? error->message : "no reason");
    assert_int_equal(club->fixed_time,
                     TEST_EPOCH + 365 * DAY); /* past both changes of summer time */

    g_auto(Inspection) inspection = inspect_club(club);
    if (inspection.problems->len)
        fail_msg("%s", (char *)inspection.problems->pdata[0]);

    g_auto(ReadTx) tx = read_begin(club, 0);
    Db *db = tx.db;
    assert_at_least(db, 40, "result WHERE contest = 'ladder' AND ending = 'played'");
    assert_at_least(db, 2, "result WHERE ending = 'timeout'");
    assert_at_least(db, 6, "result WHERE contest = 'tournament'");
    assert_at_least(db, 1, "tournament WHERE format = 'swiss' AND status = 'finished'");
    assert_at_least(db, 1, "tournament WHERE format = 'knockout' AND status = 'finished'");
    assert_at_least(db, 1, "result WHERE awarded");
    assert_at_least(db, 2, "result WHERE origin = 'table'");
    assert_at_least(db, 10, "leave");
    assert_at_least(db, 1, "member WHERE standing = 'erased'");
    /* The outage is longer than any bank, and nobody lost by it. */
    Time back = TEST_EPOCH + (365 * 2 / 5 + 9) * DAY;
    assert_in_range(
        db_int(db, "SELECT count(*) FROM game WHERE started < ?1 AND ended > ?1", DB_INT(back)), 5,
        G_MAXINT);
    assert_in_range(
        db_int(
            db,
            "SELECT count(*) FROM result WHERE ending = 'timeout' AND ended BETWEEN ?1 - ?2 AND ?1",
            DB_INT(back), DB_INT(8 * DAY)),
        0, 0);
    assert_null(db_failure(db));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(after_a_year_all_that_is_stored_agrees_with_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
