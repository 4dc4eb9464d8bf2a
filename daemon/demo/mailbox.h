/* The demo's stand-in for a mail program, over the club's Maildir. */
#pragma once

#include "daemon/store/club.h"

/* What mime_mail_read gives, and its `name`; NULL if there is no such mail. */
json_t *mailbox_read(const Club *club, const char *name);

/* The newest of those for one address, or for all if that is NULL. */
json_t *mailbox_list(Club *club, const char *address);

/* Answers as a mail program would, with the whole mail quoted, by the way that real mail takes.
 * The same text with the same form's `key`, which may be "", is the same mail, and is taken once.
 */
bool mailbox_reply(Club *club, const json_t *mail, const char *typed, const char *key,
                   const char **outcome, GError **error);
