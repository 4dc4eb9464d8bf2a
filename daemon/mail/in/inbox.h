/* The one way in for mail. */
#pragma once

#include "daemon/mail/parse/incoming.h"
#include "daemon/store/write_tx.h"

/* How a message came. All zero is a raw one that came just now. */
typedef struct {
    IncomingFormat format;
    const char *content_type; /* a webhook request's */
    Time at;                  /* when it reached us, or a polled mailbox */
    bool needs_token;         /* it is in the junk folder, or was there before our first poll */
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

/* Refuses a bad Mailgun signature, if the club has a key for it. */
bool inbox_check_signature(Club *club, const Incoming *incoming, GError **error);

/* As inbox_take_file, for a message that has been read. */
bool inbox_take(Club *club, const Incoming *incoming, const char **outcome, GError **error);

/* Whether the message is a known probe (club/inbox.h) or a report on one. If so, that is stored. */
bool inbox_record_probe(WriteTx *tx, const Incoming *incoming);
