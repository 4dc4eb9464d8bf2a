/* Sign-in links, sessions and API tokens, by the hash of their secret. */
#pragma once

#include "db/db.h"

typedef enum { CREDENTIAL_LINK, CREDENTIAL_SESSION, CREDENTIAL_API } CredentialKind;

void db_credential_add(Db *db, CredentialKind kind, const char *hash, Id member, const char *label,
                       Time now, Time expires);

/* Whose it is, if it has not expired. */
Id db_credential_member(Db *db, CredentialKind kind, const char *hash, Time now);

void db_credential_remove(Db *db, const char *hash);

int db_credentials_since(Db *db, CredentialKind kind, Id member, Time since);
