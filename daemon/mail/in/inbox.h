/* The one way in for mail. */
#pragma once

#include "daemon/mail/parse/incoming.h"
#include "daemon/store/write_tx.h"

enum { INBOX_KEEPS = 200 * 1024 * 1024 }; /* bytes of messages, in all */

/* How a message came. All zero is a raw one that came just now. */
typedef struct {
    IncomingFormat format;
    const char *content_type; /* a webhook request's */
    Time at;                  /* when it reached us, or a polled mailbox */
    bool backlog;             /* it lay there before we came: without a token it is not for us */
    bool cut;                 /* it is too large, and this is only its start */
    void (*also)(WriteTx *tx, void *data); /* commits with its effects */
    void *data;
} Arrival;

/* Acts on the message in the file `fd`, once however often it comes. True means that it and its
 * effects are on disk, whatever it said, even if it was no mail; `outcome` is then a word for what
 * became of it. Refusals: too large, a bad Mailgun signature, not that provider's format, and
 * REFUSED_CANNOT_STORE for all that is our trouble. */
bool inbox_take_file(Club *club, int fd, const Arrival *arrival, const char **outcome,
                     GError **error);

/* The same for a message that has been read. */
bool inbox_take(Club *club, const Incoming *incoming, const char **outcome, GError **error);
