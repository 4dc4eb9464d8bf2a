/* Sign-in links and codes, sessions and API tokens. Each function returns a secret once, or NULL.
 */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/credential.h"

enum {
    CODE_LIFE = 15 * MINUTE,
    LINK_LIFE = DAY,
    WELCOME_LIFE = 30 * DAY,
    SESSION_LIFE = 400 * DAY,
    API_TOKEN_LIFE = 5 * 365 * DAY
};

char *club_credential(WriteTx *tx, CredentialKind kind, Id member, const char *label, Time life);

/* Queues a mail of this kind with a sign-in link, unless the member has had too many this hour. */
bool club_mail_link(WriteTx *tx, Id member, const char *kind, const json_t *data, Time life);

/* Mails a link and its code to each member at this address, if there are any; the caller can't
 * tell. The link leads on to the path `next`. */
void club_mail_sign_in(WriteTx *tx, const char *email, const char *next);

/* For the actor. The link is /sign-in/SECRET, and it works once. */
char *club_sign_in_link(WriteTx *tx);
char *club_api_token(WriteTx *tx, const char *label);
char *club_session(WriteTx *tx, const char *label);

/* Uses up a link's secret for a session. */
char *club_sign_in(WriteTx *tx, const char *link, const char *label, GError **error);

/* The same for the code in a sign-in mail to that address. After NULL the caller still commits,
 * since the wrong code is counted, and gives no reason, since that would show who is a member. */
char *club_sign_in_by_code(WriteTx *tx, const char *email, const char *code, const char *label);

void club_sign_out(WriteTx *tx, const char *session);

/* A token that the actor asks for themselves: its label is checked, and their number bounded. */
char *club_own_api_token(WriteTx *tx, const char *label, GError **error);

/* These end sessions and tokens of the actor's: one by its id, or all but the one with this secret.
 */
void club_revoke(WriteTx *tx, Id credential);
void club_revoke_others(WriteTx *tx, const char *secret); /* and all that was mailed */

/* Ends the links and reply tokens in the member's mails. The caller mails their turns again. */
void club_revoke_mailed(WriteTx *tx, Id member);
