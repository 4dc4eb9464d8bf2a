/* A club as one file: its database with its settings inside. */
#pragma once

#include "daemon/core/club.h"

#define CLUB_BACKUPS "backups"

/* Works while the club plays. Never replaces a file. */
bool backup_write(const Club *club, const char *path, GError **error);

/* Makes today's backup in the club's folder, unless it is there, and removes the oldest beyond
 * backup.keep. */
bool backup_daily(const Club *club, GError **error);

/* [{name, kilobytes, at}] of the backups in the club's folder, newest first. */
json_t *backup_list(const Club *club);

/* A Precaution (db/migrate.h), whose data is the club. */
bool backup_before_migration(Db *db, int format, const void *club, GError **error);
