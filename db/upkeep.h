/* Copying and checking the database as a whole. */
#pragma once

#include "db/db.h"

/* Writes a consistent copy, with `settings` (may be NULL) inside, while others go on writing.
 * `path` is a new file, and after a failure not a whole one. `db` has no transaction. */
bool db_backup(Db *db, const char *path, GBytes *settings, GError **error);

/* Renames a finished file for good, never over another. */
bool db_file_publish(const char *draft, const char *path, GError **error);

/* Takes the settings out of such a copy. NULL if it has none. */
GBytes *db_take_settings(Db *db);

/* Reads every page, and returns the first fault in their structure, or NULL. Damage may also show
 * as a failure: see db_is_damaged. */
char *db_damage(Db *db);

/* The last ids given out. These rows are never deleted, so in one club the ids never fall. */
typedef struct {
    Id members, games, results;
} DbExtent;

DbExtent db_extent(Db *db);

/* What SQLite finds wrong with the file and its references: [{problem}]. */
json_t *db_problems(Db *db);

/* {members, games_running, games_started, results} */
json_t *db_counts(Db *db);

/* How many rows this connection has added, updated or deleted since it was opened. */
gint64 db_total_changes(Db *db);
