/* Announcements. Each is what db_announcement gives, with its text also as `paragraphs`. A member
 * sees those for all, and those for a ladder or tournament while they are in it. */
#pragma once

#include "daemon/store/read_tx.h"

/* {announcements, next}: a page, newest first, and the `before` of the next page or null. An
 * organiser gets all of them. */
json_t *query_announcements(ReadTx *tx, Id before);

/* The newest `most` of those for the asker that were made after `since`. */
json_t *query_announcements_since(ReadTx *tx, Time since, int most);

/* For a mail that was queued for the asker. NULL if it has been removed. */
json_t *query_announcement(ReadTx *tx, Id id);

/* {subject, text, paragraphs, contest, at, readers, mailed, daily_limit}, or the refusal that
 * sending would get. `daily_limit` is null unless the mail will need more than a day. */
json_t *query_announcement_preview(ReadTx *tx, const char *subject, const char *text,
                                   const char *to, GError **error);

/* What db_readerships gives. */
json_t *query_readerships(ReadTx *tx);
