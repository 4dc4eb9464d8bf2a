/* An announcement before it is stored. Its preview and its sending check it in the same way. */
#pragma once

#include "db/announcement.h"
#include "engine/refusal.h"

typedef struct {
    char *subject, *text;
    Readership readers;
} Announcement;

/* Tidies and checks what an organiser typed. `to` is "all", "", "ladder:ID" or "tournament:ID". */
Announcement *announcement_read(Db *db, const char *subject, const char *text, const char *to,
                                GError **error);
void announcement_free(Announcement *announcement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Announcement, announcement_free)
