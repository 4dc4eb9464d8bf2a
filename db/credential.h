/* Sign-in links, sessions and API tokens, by the hash of their secret. */
#pragma once

#include "db/db.h"

typedef enum {
    CREDENTIAL_LINK,
    CREDENTIAL_SESSION,
    CREDENTIAL_API,
    CREDENTIAL_ADDRESS, /* confirms the new address in its label */

} CredentialKind;

void db_credential_add(Db *db, CredentialKind kind, const char *hash, Id member, const char *label,
                       Time now, Time expires);

/* Whose it is, if it has not expired. */
Id db_credential_member(Db *db, CredentialKind kind, const char *hash, Time now);

/* Its label, if it is this member's and has not expired. */
char *db_credential_label(Db *db, CredentialKind kind, const char *hash, Id member, Time now);

/* [{id, label, created, expires, current}], newest first. `current` marks the one with that hash.
 */
json_t *db_credentials(Db *db, CredentialKind kind, Id member, const char *hash, Time now);

void db_credential_remove(Db *db, const char *hash);
void db_credentials_remove(Db *db, CredentialKind kind, Id member);

/* Each removes sessions and tokens of this member only: one, or all but the one with that hash. */
void db_credential_revoke(Db *db, Id member, Id id);
void db_credentials_revoke_others(Db *db, Id member, const char *hash);

int db_credentials_since(Db *db, CredentialKind kind, Id member, Time since);

/* Gives the link with that hash a code. */
void db_credential_set_code(Db *db, const char *hash, const char *code_hash);

/* Removes the member's link that has this code and was made after `since`. False if there is none.
 */
bool db_credential_take_code(Db *db, Id member, const char *code_hash, Time since);

/* The count starts again once its first wrong code is older than `since`. */
int db_wrong_codes(Db *db, Id member, Time since);
void db_wrong_code_add(Db *db, Id member, Time since, Time now);

/* Its secret no longer works, but it still counts in db_credentials_since. */
void db_credential_void(Db *db, const char *hash);
