/* Stored formats. Format N is what the folders db/migrations/001 to N make, each folder's files in
 * the order of their names. A folder that has been released never changes. */
#pragma once

#include "db/db.h"

/* The SQL of each folder, in order. */
GStrv db_migrations(void);

/* The file's format; 0 for a new, empty one. */
int db_format(Db *db);

/* What must succeed before a club's format changes. */
typedef struct {
    bool (*take)(Db *db, int format, const void *data, GError **error);
    const void *data;
} Precaution;

/* Brings the file to the format of the last of `scripts`, in one transaction. Refuses, without
 * touching it, a file that is newer or not a club's. The caller holds the writers' lock. */
bool db_migrate(Db *db, GStrv scripts, const Precaution *precaution, GError **error);
