/* The settings of an SMTP or IMAP server, and the rule for when it must use TLS. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *url;
    const char *user, *password; /* NULL or empty: no login */
    const char *ca_file;         /* NULL or empty: the system's authorities */
    int timeout;                 /* seconds of silence to put up with; 0 is a minute */
} MailServer;

typedef enum { MAIL_SMTP, MAIL_IMAP } MailProtocol;

/* A message is one line for the organiser, with the cause and the way out, and no password. */
#define MAIL_SERVER_ERROR mail_server_error_quark()
GQuark mail_server_error_quark(void);
typedef enum {
    MAIL_SERVER_BAD_SETTING,
    MAIL_SERVER_DOWN,    /* no connection, TLS or login, or no answer */
    MAIL_SERVER_REFUSED, /* it said no to a command */
    MAIL_SERVER_ABORTED,
    MAIL_SERVER_MESSAGE_GONE,    /* IMAP: deleted since it was listed */
    MAIL_SERVER_MESSAGE_TOO_BIG, /* IMAP */
    MAIL_SERVER_RENUMBERED,      /* IMAP: UIDVALIDITY has changed */
} MailServerError;

/* Why the last call to a server failed, for advice in the reader's own language. */
typedef enum {
    CAUSE_OTHER,
    CAUSE_UNKNOWN_HOST,
    CAUSE_PORT_BLOCKED, /* refused, or no greeting in time */
    CAUSE_NO_TLS,
    CAUSE_CERTIFICATE,
    CAUSE_PASSWORD,
    CAUSE_APP_PASSWORD,
    CAUSE_OAUTH_ONLY,
    CAUSE_LOGIN_LATER, /* it can't check any password just now */
} MailCause;

/* Whether `url` will do as mail.smtp or mail.imap. Contacts nobody. */
bool mail_server_check_url(MailProtocol protocol, const char *url, GError **error);

typedef struct {
    bool required; /* otherwise it is used if the server offers it */
    bool verified;
} MailTls;

/* TLS is required and verified, except to a loopback address. There it is optional, and verified
 * only if there is a ca_file. */
MailTls mail_server_tls(const MailServer *server);

/* "host:port", and the decoded path without its first slash. Both are empty for a bad URL. */
char *mail_server_address(const MailServer *server);
char *mail_server_path(const MailServer *server);
