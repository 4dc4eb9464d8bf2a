/* Stored formats. Format N is what the folders db/migrations/001 to N make, each folder's files in
 * the order of their names. A folder that has been released never changes. */
#pragma once

#include "db/db.h"

int db_newest_format(void);

/* The file's format; 0 for a new, empty one. */
int db_format(Db *db);

/* Brings the file to the newest format, in one transaction. Refuses, without touching it, a file
 * that is newer or not a club's. The caller holds the writers' lock. */
bool db_migrate(Db *db, GError **error);
