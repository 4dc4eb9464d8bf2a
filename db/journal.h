/* What organisers did, and why. */
#pragma once

#include "db/db.h"

/* `game` and `member` may be 0. */
void db_journal_add(Db *db, Id organiser, const json_t *deed, Id game, Id member,
                    const char *reason, Time at);

/* [{at, organiser, deed, game, member, reason}] with names, newest first; of one game, or with 0 of
 * all. */
json_t *db_journal(Db *db, Id game, int most);
