/* Where mail goes when the club has no SMTP server. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Stores the mail as folder/new/name, making the Maildir if need be. It is on disk when this
 * returns true. `name` is unique to the mail, so that writing it again after a crash replaces it;
 * a slash or colon in it, and a leading dot, become underscores. */
bool maildir_write(const char *folder, const char *name, GBytes *mime, GError **error);

/* The name of the club's mail with this id, and the id in a file's name, to which a mail program
 * may have added flags. That is 0 for another program's file. */
char *maildir_name(gint64 created, gint64 id);
gint64 maildir_id(const char *name);

/* Deletes the club's mail that was last written before that time, read or not. It goes on past a
 * file that won't go, and reports the first. */
bool maildir_prune(const char *folder, gint64 before, GError **error);
