/* Sending the queued mail, by SMTP or else into the club's Maildir. */
#pragma once

#include "daemon/store/club.h"

typedef struct Outbox Outbox;

Outbox *outbox_new(Club *club);
void outbox_free(Outbox *outbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outbox, outbox_free)

/* Drops obsolete mail and sends at most one mail. Returns whether more may be due. */
bool outbox_send_next(Outbox *outbox);

/* From any thread, for good. */
void outbox_interrupt(Outbox *outbox);
