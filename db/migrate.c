#include "db/migrate.h"

#include <stdlib.h>
#include <string.h>

#include "db/connection.h"
#include "db/sql.h"
#include "engine/name.h"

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

GStrv db_migrations(void)
{
    g_auto(GStrv) folders = names_in("/");
    GStrv scripts = g_new0(char *, g_strv_length(folders) + 1);
    for (guint i = 0; folders[i]; i++) {
        g_autofree char *folder = g_strconcat("/", folders[i], NULL);
        g_auto(GStrv) names = names_in(folder);
        GString *script = g_string_new(NULL);
        for (char **name = names; *name; name++) {
            g_autofree char *path = g_strconcat(folder, *name, NULL);
            g_autoptr(GBytes) sql = g_resource_lookup_data(migrations(), path, 0, NULL);
            g_string_append(script, g_bytes_get_data(sql, NULL)); /* a resource ends with a NUL */
        }
        scripts[i] = g_string_free(script, false);
    }
    return scripts;
}

int db_format(Db *db)
{
    return (int)db_int(db, "PRAGMA user_version");
}

static bool check_ours(Db *db, int newest, GError **error)
{
    bool empty = !db_int(db, "SELECT count(*) FROM sqlite_schema");
    if (!empty && db_int(db, "PRAGMA application_id") != APPLICATION_ID) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "this database is not a club's");
        return false;
    }
    if (db_format(db) <= newest)
        return true;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                "the database has format %d, from a newer turnpost; this one knows up to %d. "
                "Nothing was changed. Upgrade turnpost, or restore an older backup",
                db_format(db), newest);
    return false;
}

/* name_look(name), which a migration may call. */
static void look_of_name(sqlite3_context *call, int count, sqlite3_value **values)
{
    const char *name = (const char *)sqlite3_value_text(values[0]);
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    sqlite3_result_text(call, name_look(valid), -1, g_free);
}

static void run_migrations(Db *db, GStrv scripts)
{
    g_autofree char *stamp = g_strdup_printf("PRAGMA user_version = %u; PRAGMA application_id = %d",
                                             g_strv_length(scripts), APPLICATION_ID);
    if (sqlite3_create_function(db->handle, "name_look", 1, SQLITE_UTF8, NULL, look_of_name, NULL,
                                NULL))
        db_fail(db);
    db_begin_writing(db);
    for (char **script = scripts + db_format(db); *script; script++)
        db_run_script(db, *script);
    db_run_script(db, stamp);
    db_commit(db);
    db_rollback(db);
}

bool db_migrate(Db *db, GStrv scripts, const Precaution *precaution, GError **error)
{
    int newest = (int)g_strv_length(scripts), format = db_format(db);
    if (!check_ours(db, newest, error))
        return false;
    if (format > 0 && format < newest && precaution &&
        !precaution->take(db, format, precaution->data, error))
        return false;
    db_run_script(db, "PRAGMA journal_mode = WAL");
    if (format < newest)
        run_migrations(db, scripts);
    if (db_failure(db))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    "cannot bring the database to format %d, so nothing was changed: %s", newest,
                    db_failure(db));
    return !db_failure(db);
}
