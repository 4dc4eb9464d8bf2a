/* The backups that organisers ask for at the desk. */
#pragma once

#include "daemon/store/club.h"

enum { DESK_BACKUPS_KEPT = 5 };

typedef enum { DESK_BACKUP_FAILED, DESK_BACKUP_MADE, DESK_BACKUP_TOO_SOON } DeskBackup;

/* Writes desk-TIME.db among the club's backups, and then removes the oldest of that kind. It makes
 * none within a minute of the last, so that repeated taps don't push the older ones out. */
DeskBackup desk_backup_make(const Club *club, GError **error);
