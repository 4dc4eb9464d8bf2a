/* Where mail goes when the club has no SMTP server. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Stores the mail as folder/new/name, making the Maildir if need be. It is on disk when this
 * returns true. `name` is unique to the mail, so that writing it again after a crash replaces it;
 * a slash or colon in it, and a leading dot, become underscores. */
bool maildir_write(const char *folder, const char *name, GBytes *mime, GError **error);

/* Deletes the files with `mark` in their name that were last written before that time, read or not.
 * It goes on past a file that won't go, and reports the first. */
bool maildir_prune(const char *folder, const char *mark, gint64 before, GError **error);
