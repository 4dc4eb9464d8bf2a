/* A connection to a club's database.
 *
 * The first statement that fails is remembered, as ferror does, and those after it do nothing and
 * find nothing. Whoever ends the transaction asks db_failure, so the functions in db/ take no
 * GError, and their callers must only bear with an empty answer. */
#pragma once

#include <gio/gio.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef gint64 Id;   /* of a row; 0 is none */
typedef gint64 Time; /* seconds since 1970, UTC; 0 is none */

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* Runs its statement with `item` pointing to each element of a GArray of `Type`. */
#define EACH_OF(Type, item, array)                                                                 \
    for (Type *item = (Type *)(array)->data; item && item < (Type *)(array)->data + (array)->len;  \
         item++)

typedef struct Db Db;
typedef enum { DB_READ_ONLY, DB_READ_WRITE } DbMode;

/* One thread at a time may use it. A damaged file gives G_IO_ERROR_INVALID_DATA. */
Db *db_open(const char *path, DbMode mode, GError **error);
void db_close(Db *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Db, db_close)

/* Closing it will not fold the write-ahead log into the database. */
void db_keep_log(Db *db);

/* What went wrong since db_forget_failure, or NULL. */
const char *db_failure(const Db *db);
void db_forget_failure(Db *db);
void db_fail_because(Db *db, const char *why);

/* Whether that failure means that the file is damaged, and how often this process met damage.
 */
bool db_is_damaged(const Db *db);
guint db_damage_count(void);

/* Statements fail once another thread sets `stop`, which may be NULL. */
void db_stop_when(Db *db, atomic_bool *stop);

void db_begin_reading(Db *db);
void db_begin_writing(Db *db);
void db_commit(Db *db);
/* SQLite ends a transaction by itself on some failures, such as a full disk. */
bool db_in_transaction(Db *db);

void db_savepoint(Db *db);
void db_savepoint_keep(Db *db);

/* These two work after a failure too. */
void db_rollback(Db *db);
void db_savepoint_undo(Db *db);
