#include "db/migrate.h"

#include <stdlib.h>
#include <string.h>

#include "db/sql.h"

#define APPLICATION_ID 0x54706f73 /* "Tpos" */

/* In generated/migrations.c. */
GResource *migrations_get_resource(void);
void migrations_register_resource(void);

static GResource *migrations(void)
{
    static GResource *registered;
    if (g_once_init_enter(&registered)) {
        migrations_register_resource();
        g_once_init_leave(&registered, migrations_get_resource());
    }
    return registered;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv names_in(const char *folder)
{
    GStrv names = g_resource_enumerate_children(migrations(), folder, 0, NULL);
    qsort(names, g_strv_length(names), sizeof *names, by_name);
    return names;
}

int db_newest_format(void)
{
    g_auto(GStrv) folders = names_in("/");
    return (int)g_strv_length(folders);
}

int db_format(Db *db)
{
    return (int)db_int(db, "PRAGMA user_version");
}

static void run_migration(Db *db, int format)
{
    g_autofree char *folder = g_strdup_printf("/%03d/", format);
    g_auto(GStrv) names = names_in(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(folder, *name, NULL);
        g_autoptr(GBytes) sql = g_resource_lookup_data(migrations(), path, 0, NULL);
        db_run_script(db, g_bytes_get_data(sql, NULL)); /* a resource ends with a NUL */
    }
    g_autofree char *stamp = g_strdup_printf("PRAGMA user_version = %d", format);
    db_run_script(db, stamp);
}

static bool check_ours(Db *db, GError **error)
{
    bool empty = !db_int(db, "SELECT count(*) FROM sqlite_schema");
    if (!empty && db_int(db, "PRAGMA application_id") != APPLICATION_ID) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "this database is not a club's; give --data another folder");
        return false;
    }
    if (db_format(db) <= db_newest_format())
        return true;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                "the database has format %d, from a newer turnpost; this one knows up to %d. "
                "Nothing was changed. Upgrade turnpost, or restore a backup",
                db_format(db), db_newest_format());
    return false;
}

bool db_migrate(Db *db, GError **error)
{
    if (!check_ours(db, error))
        return false;
    db_run_script(db, "PRAGMA journal_mode = WAL");
    if (db_format(db) < db_newest_format()) {
        db_begin_writing(db);
        db_run_script(db, "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID));
        for (int format = db_format(db) + 1; format <= db_newest_format(); format++)
            run_migration(db, format);
        db_commit(db);
        db_rollback(db);
    }
    if (db_failure(db))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot prepare the database: %s",
                    db_failure(db));
    return !db_failure(db);
}
