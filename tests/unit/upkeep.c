/* Migrations and daily backups. */
#include "db/upkeep.h"
#include "daemon/core/backup.h"
#include "db/migrate.h"
#include "db/sql.h"
#include "tests/support/club.h"

/* Today's formats and two more, as a later version would have. */
static GStrv later_migrations(const char *last)
{
    g_auto(GStrv) ours = db_migrations();
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)ours);
    g_strv_builder_add_many(all, "ALTER TABLE member ADD COLUMN motto TEXT;", last, NULL);
    return g_strv_builder_end(all);
}

static Db *open_file(const Club *club, const char *name)
{
    g_autofree char *path = club_path(club, name);
    return db_open(path, DB_READ_WRITE, NULL);
}

static bool has_motto(Db *db)
{
    return db_int(db, "SELECT 1 FROM pragma_table_info('member') WHERE name = 'motto'");
}

static void a_migration_follows_a_backup_of_the_old_format(void **fixture)
{
    g_autoptr(Db) db = open_file(*fixture, CLUB_DATABASE);
    int old = db_format(db);
    g_auto(GStrv) scripts = later_migrations("UPDATE member SET motto = 'hi';");
    assert_true(db_migrate(db, scripts, &(Precaution){backup_before_migration, *fixture}, NULL));
    assert_int_equal(db_format(db), old + 2);
    assert_int_equal(db_int(db, "SELECT count(motto) FROM member"), 4);

    json_auto_t *backups = backup_list(*fixture);
    assert_int_equal(json_array_size(backups), 1);
    g_autofree char *name =
        g_build_filename(CLUB_BACKUPS, field_text(json_array_get(backups, 0), "name"), NULL);
    g_autoptr(Db) copy = open_file(*fixture, name);
    g_autoptr(GBytes) settings = db_take_settings(copy);
    assert_true(db_format(copy) == old && !has_motto(copy) && settings);
}

static void a_migration_that_fails_halfway_changes_nothing(void **fixture)
{
    g_autoptr(Db) db = open_file(*fixture, CLUB_DATABASE);
    int old = db_format(db);
    g_auto(GStrv) scripts = later_migrations("UPDATE member SET name = NULL;");
    assert_false(db_migrate(db, scripts, NULL, NULL));
    db_forget_failure(db);
    assert_true(db_format(db) == old && !has_motto(db));
}

static void without_a_backup_there_is_no_migration(void **fixture)
{
    g_autofree char *in_the_way = club_path(*fixture, CLUB_BACKUPS);
    assert_true(g_file_set_contents(in_the_way, "", 0, NULL));
    g_autoptr(Db) db = open_file(*fixture, CLUB_DATABASE);
    g_auto(GStrv) scripts = later_migrations("");
    assert_false(db_migrate(db, scripts, &(Precaution){backup_before_migration, *fixture}, NULL));
    assert_false(has_motto(db));
}

static void each_day_has_one_backup_and_the_oldest_go(void **fixture)
{
    Club *club = *fixture;
    club->settings->backup.keep = 3;
    for (int round = 0; round < 10; round++) {
        assert_true(backup_daily(club, NULL));
        club->fixed_time += 12 * HOUR;
    }
    json_auto_t *backups = backup_list(club);
    assert_int_equal(json_array_size(backups), 3);
    assert_string_equal(field_text(json_array_get(backups, 0), "name"), "daily-2026-01-06.db");
    assert_string_equal(field_text(json_array_get(backups, 2), "name"), "daily-2026-01-04.db");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_migration_follows_a_backup_of_the_old_format),
        club_test(a_migration_that_fails_halfway_changes_nothing),
        club_test(without_a_backup_there_is_no_migration),
        club_test(each_day_has_one_backup_and_the_oldest_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
