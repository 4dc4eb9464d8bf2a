#include "db/upkeep.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "db/connection.h"
#include "db/sql.h"

static bool fail(GError **error, const char *path, const char *reason)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot write %s: %s", path, reason);
    return false;
}

/* In one step, since a copy in several starts again with each write and may never end. Not by
 * VACUUM INTO, which in SQLite 3.40 fails on a generated column. */
bool db_backup(Db *db, const char *path, GBytes *settings, GError **error)
{
    if (!g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return false;
    g_autoptr(Db) copy = db_open(path, DB_READ_WRITE, error);
    if (!copy)
        return false;
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", db->handle, "main");
    int outcome = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy->handle);
    sqlite3_backup_finish(backup);
    if (outcome != SQLITE_DONE)
        return fail(error, path, sqlite3_errstr(outcome));
    /* A club that was made by copying a backup into place has this table already. */
    db_run_script(copy, "PRAGMA journal_mode = DELETE; DROP TABLE IF EXISTS settings_file;"
                        " CREATE TABLE settings_file (content BLOB) STRICT");
    db_run(copy, "INSERT INTO settings_file VALUES (?)", DB_BYTES(settings));
    return !db_failure(copy) || fail(error, path, db_failure(copy));
}

bool db_file_publish(const char *draft, const char *path, GError **error)
{
    /* Not every file system can refuse to replace, so the caller has looked first. */
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) != 0 &&
        (errno != EINVAL || rename(draft, path) != 0))
        return fail(error, path, g_strerror(errno));
    g_autofree char *name = g_path_get_dirname(path);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

GBytes *db_take_settings(Db *db)
{
    if (!db_int(db, "SELECT 1 FROM sqlite_schema WHERE name = 'settings_file'"))
        return NULL;
    DbCursor row = db_select(db, "SELECT content FROM settings_file WHERE content IS NOT NULL");
    GBytes *settings = db_next(&row) ? db_take_bytes(&row) : NULL;
    db_cursor_close(&row);
    db_run(db, "DROP TABLE settings_file");
    return settings;
}

char *db_damage(Db *db)
{
    g_autofree char *report = db_text(db, "PRAGMA quick_check(1)");
    if (!report || g_str_equal(report, "ok"))
        return NULL;
    db_count_damage();
    const char *heading_end = strchr(report, '\n');
    return g_strdelimit(g_strdup(heading_end ? heading_end + 1 : report), "\n", ' ');
}

DbExtent db_extent(Db *db)
{
    return (DbExtent){db_int(db, "SELECT max(id) FROM member WHERE bot IS NULL"),
                      db_int(db, "SELECT max(id) FROM game"),
                      db_int(db, "SELECT max(id) FROM result")};
}

json_t *db_problems(Db *db)
{
    return db_rows(db,
                   "SELECT integrity_check AS problem FROM pragma_integrity_check"
                   " WHERE integrity_check != 'ok' UNION ALL"
                   " SELECT DISTINCT 'a row of ' || \"table\" || ' refers to a missing ' || parent"
                   " FROM pragma_foreign_key_check");
}

json_t *db_counts(Db *db)
{
    return db_row(
        db,
        "SELECT (SELECT count(*) FROM member WHERE standing = 'active' AND bot IS NULL) AS members,"
        " (SELECT count(*) FROM game WHERE ending IS NULL) AS games_running,"
        " (SELECT max(id) FROM game) AS games_started,"
        " (SELECT max(id) FROM result) AS results");
}

gint64 db_total_changes(Db *db)
{
    return sqlite3_total_changes64(db->handle);
}
