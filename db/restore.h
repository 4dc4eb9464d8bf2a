/* What a restored database must forget. */
#pragma once

#include "db/db.h"

/* No reply finds a mail that was sent, and those that go stale are no longer owed. Returns [{id}]
 * of the mail that may still go out, alone or in a digest. */
json_t *db_tokens_end(Db *db, Time now);
void db_mail_set_token(Db *db, Id mail, const char *token);

/* [{invitation, member}] of those who have yet to answer. */
json_t *db_guests_awaited(Db *db);
