/* What organisers did, and why. */
#pragma once

#include "db/db.h"

/* `game` and `member` may be 0. */
void db_journal_add(Db *db, Id organiser, const json_t *action, Id game, Id member,
                    const char *reason, Time at);

/* [{id, at, organiser, deed, game, member, reason}] with names, newest first; of one game, or with
 * 0 of all. */
json_t *db_journal(Db *db, Id game, int most);

/* The same: of those before the id `before`, unless that is 0; of those about a member. */
json_t *db_journal_before(Db *db, Id before, int most);
json_t *db_journal_about(Db *db, Id member, int most);

/* The last entry since `since` in which someone else did what this phrase code says, or NULL. */
json_t *db_journal_last(Db *db, Id member, const char *code, Time since);
