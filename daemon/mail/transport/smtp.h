/* Handing mail to the club's SMTP server, over a connection that is kept between mails. */
#pragma once

#include "daemon/mail/transport/server.h"

typedef struct Smtp Smtp;

typedef enum {
    SEND_DONE,
    SEND_LATER, /* this mail was refused or cut off, with no evidence about its address */
    SEND_MAILBOX_FULL,
    SEND_NEVER,       /* the address doesn't exist */
    SEND_SERVER_DOWN, /* no connection or TLS, our sender refused, or aborted: all mail would fail
                       */
    SEND_LOGIN_REFUSED,
} SendResult;

/* Copies its arguments and contacts nobody. `helo_name` is our host's name, and may be NULL. */
Smtp *smtp_new(const MailServer *server, const char *helo_name);
void smtp_free(Smtp *smtp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Smtp, smtp_free)

/* For one thread at a time. Sets `detail` to NULL when done, and otherwise to a line for the
 * organiser, with the cause and the way out and no password, which the caller frees. */
SendResult smtp_send(Smtp *smtp, const char *from, const char *to, GBytes *mime, char **detail);

/* Why the last smtp_send failed. */
MailCause smtp_cause(const Smtp *smtp);

/* From any thread: ends the present smtp_send within about a second, and fails all later ones. */
void smtp_abort(Smtp *smtp);
