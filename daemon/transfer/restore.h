/* Making a club from a backup. */
#pragma once

#include "daemon/store/club.h"

typedef struct {
    bool kept_settings; /* the folder had other settings; the backup's are in RESTORED_SETTINGS */
    char *replaced;     /* the folder that now has the earlier database, or NULL */
} Restored;

static inline void restored_clear(Restored *restored)
{
    g_free(restored->replaced);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Restored, restored_clear)

/* Checks a copy of the backup, and only then gives it its place in `folder`, which must not be
 * served. A database there is moved aside if it is empty or damaged, or with `replace`. Any other
 * is a reason to refuse. */
bool restore_club(const char *backup, const char *folder, bool replace, Restored *restored,
                  GError **error);

#define RESTORED_SETTINGS CLUB_SETTINGS ".restored"
