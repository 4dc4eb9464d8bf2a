/* Making the daily backup, checking it, and rotating the older ones.
 *
 * Each has a number, one more than the last. Rotation goes by those numbers alone, so a wrong clock
 * gives a backup a wrong name and does no other harm. */
#pragma once

#include "daemon/store/club.h"

/* Whether the last daily backup is named after today. */
bool daily_backup_is_todays(const Club *club);

/* When the last was written, or 0. */
Time daily_backup_time(const Club *club);

/* Older backups are removed only after the new one has passed all that `restore` asks of it. One
 * that doesn't is kept as FAILED_BACKUP. Setting `stop` (may be NULL) ends the check. */
bool daily_backup_make(const Club *club, atomic_bool *stop, GError **error);
