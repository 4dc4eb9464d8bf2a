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
