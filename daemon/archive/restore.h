/* Making a club from a backup. */
#pragma once

#include "daemon/core/club.h"

/* Checks a copy of the backup, and only then gives it its place in `folder`, which must hold no
 * club. A settings file that is already there stays: the backup's is then put beside it, as
 * RESTORED_SETTINGS, and `kept_settings` is set. */
bool restore_club(const char *backup, const char *folder, bool *kept_settings, GError **error);

#define RESTORED_SETTINGS CLUB_SETTINGS ".restored"
