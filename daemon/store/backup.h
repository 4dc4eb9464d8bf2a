/* Backups: writing one, and the files in a club's folder of backups. A backup is the club's
 * database with its settings inside. */
#pragma once

#include "daemon/store/club.h"
#include "db/upkeep.h"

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

#define CLUB_BACKUPS "backups"

/* The last daily copy that failed its check. It is not counted among the backups. */
#define FAILED_BACKUP "failed-check.db"

/* In front of the name of a backup that holds more than the one that was restored. */
#define BEFORE_RESTORE "before-restore-"

/* The note in which a daily backup has its number. */
#define BACKUP_NUMBER_NOTE "backup_number"

typedef struct {
    char *path, *name;
    Time written;
    gint64 number; /* counts the daily backups from 1, whatever the clock says; or 0 */
    bool readable;
    DbExtent extent;
} BackupFile;

/* The BackupFiles of the club in `folder` whose names match the glob, by number and then by name,
 * highest first. */
GPtrArray *backup_files(const char *folder, const char *pattern);

/* Whether it is a daily, weekly or monthly one with members, games or results beyond `extent`. */
bool backup_file_is_ahead(const BackupFile *file, DbExtent extent);

/* A path that is not taken: `stem`.db among the backups, or else `stem`-2.db and so on. */
char *backup_free_path(const char *folder, const char *stem);

/* Renames it, with `prefix` in place of the first `dropped` characters of its name. */
bool backup_file_rename(const BackupFile *file, const char *folder, size_t dropped,
                        const char *prefix, GError **error);
