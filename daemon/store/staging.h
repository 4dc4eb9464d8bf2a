/* Folders in which a backup or a restored database is made before it gets its name. Each is locked
 * while in use, so one that a killed process left can be recognised and removed. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    char *link; /* to it, from the club's folder */
    int lock;
} Stage;

/* Makes one in `parent`, for the club in `folder`. */
Stage *stage_new(const char *folder, const char *parent, GError **error);

/* Removes it with all that is in it. */
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* Removes the stages in `folder`, and those that it links to, which no process uses. */
void stages_remove_abandoned(const char *folder);
