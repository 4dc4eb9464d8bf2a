/* What the outbox, the club and the queries pass to each other about outgoing mail. */
#pragma once

#include "db/mail.h"
#include "db/mail_queue.h"

/* Whose fault it is that a mail was refused or bounced. */
typedef enum {
    BLAME_CLUB,    /* anything without evidence about the address */
    BLAME_MAILBOX, /* the recipient's mailbox is full */
    BLAME_ADDRESS, /* the address doesn't exist, or is closed */
} Blame;

/* The next mail to send, and what was found in the queue before it. */
typedef struct {
    Mail *next;          /* or NULL */
    GPtrArray *obsolete; /* of Mail that has expired or is no longer wanted */
    MailRank least;      /* the lowest rank for which the daily limit still has room */
    json_t *over_limit;  /* [{id}] of the mail that begins to wait for that limit */
} DueMail;

/* How one try at sending a mail went. */
typedef struct {
    Time began; /* 0 if the mail could not be composed, so that no server was asked */
    bool sent;
    bool server_down; /* our own server took no mail at all */
    Blame blame;      /* if neither of those is set */
    char *to, *trouble;
} SendAttempt;
