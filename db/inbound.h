/* Mail that came in. */
#pragma once

#include "db/db.h"

bool db_inbound_seen(Db *db, const char *identity);

Id db_inbound_add(Db *db, const char *identity, const char *sender, Id member, const char *outcome,
                  Time received);

/* Keeps the message itself, and deletes the oldest until at most `cap` bytes are left. */
void db_inbound_keep(Db *db, Id inbound, GBytes *message, gint64 cap);

/* [{sender, received, outcome}], newest first. */
json_t *db_inbound_log(Db *db, int most);

/* Deletes at most `most` of those received before `before`, and returns how many. */
int db_inbound_prune(Db *db, Time before, int most);

/* What became of a test mail of `turnpost doctor`. NULL is an unknown token, and forgets one. */
char *db_probe_status(Db *db, const char *token);
void db_probe_set(Db *db, const char *token, const char *status);

/* Files the mail without a token from this address under the member, so that erasure still finds
 * it once they have another address. */
void db_inbound_claim(Db *db, Id member, const char *address);
