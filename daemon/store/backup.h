/* A club as one file: its database with its settings inside. */
#pragma once

#include "daemon/store/club.h"

/* Works while the club plays. The file at `path` is whole and undamaged, or absent. An existing one
 * is refused. */
bool backup_write(const Club *club, const char *path, GError **error);

/* Writes an unchecked copy, for a caller that has a Stage. */
bool backup_copy(const Club *club, const char *draft, GError **error);

/* Makes the club's folder of backups if need be, and returns its path. */
char *backup_folder(const Club *club);

/* [{name, kilobytes, at}] of the backups in the club's folder, newest first. */
json_t *backup_list(const Club *club);

/* A Precaution (db/migrate.h), whose data is the club. */
bool backup_before_migration(Db *db, int format, const void *club, GError **error);
