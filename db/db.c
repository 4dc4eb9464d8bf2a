/* Connections and transactions. */
#include "db/connection.h"
#include "db/sql.h"

enum { BUSY_MILLISECONDS = 5000, STEPS_BETWEEN_LOOKS = 1000 };

static atomic_uint damage_count;

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static void configure_sqlite(void)
{
    static gsize done;
    if (g_once_init_enter(&done)) {
        /* Counting memory takes a lock that all connections share. */
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
        g_once_init_leave(&done, 1);
    }
}

Db *db_open(const char *path, DbMode mode, GError **error)
{
    configure_sqlite();
    g_autoptr(Db) db = g_new0(Db, 1);
    db->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    int flags =
        mode == DB_READ_ONLY ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    if (sqlite3_open_v2(path, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        db_fail(db);
    else
        sqlite3_busy_timeout(db->handle, BUSY_MILLISECONDS);

    /* Nothing here changes the file: one from a newer version must stay untouched. */
    db_run_script(db, "PRAGMA cache_size = -256; PRAGMA temp_store = MEMORY;");
    if (mode == DB_READ_WRITE)
        db_run_script(db, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                          "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8388608;"
                          /* Room for a full batch's pages, and fewer checkpoints. */
                          "PRAGMA cache_size = -1024; PRAGMA wal_autocheckpoint = 1500;");
    if (!db->failure)
        return g_steal_pointer(&db);
    g_set_error(error, G_IO_ERROR, db->damaged ? G_IO_ERROR_INVALID_DATA : G_IO_ERROR_FAILED,
                "cannot open %s: %s", path, db->failure);
    return NULL;
}

void db_close(Db *db)
{
    g_hash_table_unref(db->statements);
    sqlite3_close(db->handle);
    g_free(db->failure);
    g_free(db);
}

void db_fail(Db *db)
{
    if (db->failure)
        return;
    db->failure = g_strdup(sqlite3_errmsg(db->handle));
    int code = sqlite3_errcode(db->handle);
    db->damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    damage_count += db->damaged;
}

bool db_is_damaged(const Db *db)
{
    return db->failure && db->damaged;
}

void db_count_damage(void)
{
    damage_count++;
}

guint db_damage_count(void)
{
    return damage_count;
}

static int is_set(void *flag)
{
    return *(atomic_bool *)flag;
}

void db_stop_when(Db *db, atomic_bool *stop)
{
    sqlite3_progress_handler(db->handle, STEPS_BETWEEN_LOOKS, stop ? is_set : NULL, stop);
}

void db_fail_because(Db *db, const char *why)
{
    if (!db->failure)
        db->failure = g_strdup(why);
}

void db_keep_log(Db *db)
{
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

const char *db_failure(const Db *db)
{
    return db->failure;
}

void db_forget_failure(Db *db)
{
    g_clear_pointer(&db->failure, g_free);
}

void db_begin_reading(Db *db)
{
    db_run(db, "BEGIN");
}

void db_begin_writing(Db *db)
{
    db_run(db, "BEGIN IMMEDIATE");
}

void db_commit(Db *db)
{
    db_run(db, "COMMIT");
}

bool db_in_transaction(Db *db)
{
    return !sqlite3_get_autocommit(db->handle);
}

void db_savepoint(Db *db)
{
    db_run(db, "SAVEPOINT part");
}

void db_savepoint_keep(Db *db)
{
    db_run(db, "RELEASE part");
}

static void run_despite_failure(Db *db, const char *sql)
{
    char *earlier = g_steal_pointer(&db->failure);
    if (db_in_transaction(db))
        db_run(db, sql);
    if (earlier) {
        g_free(db->failure);
        db->failure = earlier;
    }
}

void db_rollback(Db *db)
{
    run_despite_failure(db, "ROLLBACK");
}

void db_savepoint_undo(Db *db)
{
    run_despite_failure(db, "ROLLBACK TO part");
    run_despite_failure(db, "RELEASE part");
}
