/* Finding the member or the mail that a secret belongs to. */
#pragma once

#include "daemon/store/read_tx.h"
#include "db/credential.h"
#include "db/mail.h"
#include "db/member.h"

Id query_credential(ReadTx *tx, CredentialKind kind, const char *secret);

/* The key in a mail's links, which opens that mail's game or invitation without signing in. */
char *mail_key(const Mail *mail);

/* The mail whose key this is, or NULL. A key is good for KEY_LIFE. */
Mail *query_mail_key(ReadTx *tx, const char *key);
enum { KEY_LIFE = 60 * DAY };

/* The key in a mail's unsubscribe link, which does nothing else, and lasts as its token does. */
char *mail_unsubscribe_key(const Mail *mail);
Member *query_unsubscriber(ReadTx *tx, const char *key, GError **error);

/* For whoever has proved to be this member. NULL if there is none. */
Member *query_member(ReadTx *tx, Id id);
