/* Migrations and daily backups. */
#include "db/upkeep.h"
#include "daemon/store/backup.h"
#include "daemon/transfer/daily_backup.h"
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

static void seventy_days_leave_daily_weekly_and_monthly_backups(void **fixture)
{
    Club *club = *fixture;
    club->settings->backup.keep = 2;
    club->settings->backup.weekly = 2;
    club->settings->backup.monthly = 1;
    for (int day = 0; day < 70; day++) {
        assert_false(daily_backup_is_todays(club));
        assert_true(daily_backup_make(club, NULL, NULL));
        assert_true(daily_backup_is_todays(club));
        club->fixed_time += DAY;
    }
    const char *const kept[] = {"daily-2026-03-11.db", "daily-2026-03-10.db",
                                "weekly-2026-03-05.db", "weekly-2026-02-26.db",
                                "monthly-2026-01-29.db"};
    g_autoptr(GPtrArray) files = backup_files(club->folder, "*");
    assert_int_equal(files->len, G_N_ELEMENTS(kept));
    for (guint i = 0; i < files->len; i++)
        assert_string_equal(((BackupFile *)files->pdata[i])->name, kept[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_migration_follows_a_backup_of_the_old_format),
        club_test(a_migration_that_fails_halfway_changes_nothing),
        club_test(without_a_backup_there_is_no_migration),
        club_test(seventy_days_leave_daily_weekly_and_monthly_backups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
