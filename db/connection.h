/* The inside of a Db, which db.c and sql.c share. */
#pragma once

#include <sqlite3.h>

#include "db/db.h"

struct Db {
    sqlite3 *handle;
    GHashTable *statements; /* by the address of their SQL */
    char *failure;
    bool damaged; /* that failure says that the file is */
};

/* Remembers SQLite's last error, unless there is an earlier one. */
void db_fail(Db *db);

/* Adds one to db_damage_count, for damage that SQLite reports as a result. */
void db_count_damage(void);
