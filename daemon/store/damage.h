/* Finding that a club's database is lost or damaged, and saying how to restore it. Nothing here
 * changes the database. */
#pragma once

#include "daemon/store/club.h"

/* Starts the name of the folder in which `restore` keeps the database that it replaced. */
#define REPLACED_PREFIX "replaced-"

typedef enum {
    READ_FIRST_PAGES,
    READ_ALL_IF_SMALL, /* see damage_check_is_quick */
    READ_ALL,
} Thoroughness;

/* Whether the database is small enough to read whole before a command starts. */
bool damage_check_is_quick(const char *folder);

/* A sentence on what is wrong with the database in `folder`, or NULL. A folder in which no club has
 * been is in order. So is a database that can't be opened for another reason, such as a full disk.
 * Setting `stop` (may be NULL) ends the search. */
char *damage_find(const char *folder, Thoroughness thoroughness, atomic_bool *stop);

/* A sentence on a backup that holds members, games or results which `db` lacks, or NULL. */
char *damage_find_loss(const char *folder, Db *db);

/* What to do, ending in the command that restores the best backup. `replace` is for a database that
 * `restore` would otherwise leave in place. */
char *damage_advice(const char *folder, bool replace);
