/* The requests that came with a key. db/migrations/002/50-request-keys.sql explains the fields. */
#pragma once

#include "db/db.h"

enum { REQUEST_KEY_LIFE = DAY };

typedef struct {
    char *request;
    Id made;
    char *outcome, *answer; /* may be NULL */
} KeyedRequest;

void keyed_request_free(KeyedRequest *keyed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyedRequest, keyed_request_free)

/* NULL unless it was stored after `since`. */
KeyedRequest *db_request_key(Db *db, const char *hash, Time since);

/* In place of an older one. Nothing is stored for a member who has been erased. */
void db_request_key_add(Db *db, const char *hash, Id member, const KeyedRequest *keyed, Time now);

/* Does nothing if it has an answer already, or if an erasure has come in between. */
void db_request_key_answer(Db *db, const char *hash, const char *answer);

/* Deletes at most `most` of those stored by `until`. Returns when the oldest that is left was
 * stored, or 0. */
Time db_request_keys_prune(Db *db, Time until, int most);

/* Deletes the member's keys and those of nobody, and empties the others' outcomes and answers. */
void db_request_keys_erase(Db *db, Id member);
