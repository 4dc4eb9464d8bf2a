/* Sign-in links, sessions and API tokens. Each function returns a secret once, or NULL. */
#pragma once

#include "daemon/core/act.h"

enum { LINK_LIFE = DAY, SESSION_LIFE = 400 * DAY, API_TOKEN_LIFE = 5 * 365 * DAY };

/* Mails a link to each member at this address, if there are any; the caller can't tell. The link
 * leads on to the path `next`. */
void club_mail_sign_in(Act *act, const char *email, const char *next);

/* For the actor. The link is /sign-in/SECRET, and it works once. */
char *club_sign_in_link(Act *act);
char *club_api_token(Act *act, const char *label);
char *club_session(Act *act, const char *label);

/* Uses up a link's secret for a session. */
char *club_sign_in(Act *act, const char *link, const char *label, GError **error);
void club_sign_out(Act *act, const char *session);
