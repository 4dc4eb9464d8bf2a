/* Fetching replies from an IMAP mailbox. How far it has come is stored with each message's effects,
 * so each is handled once across restarts. */
#pragma once

#include "daemon/store/club.h"

typedef struct Poller Poller;

/* NULL if the club has no mail.imap. */
Poller *poller_new(Club *club);
void poller_free(Poller *poller);

/* Polls if it is time to, or else listens for new mail for a moment if the server has IDLE.
 * Returns whether to call it again at once. */
bool poller_work(Poller *poller);

/* From any thread, for good. */
void poller_interrupt(Poller *poller);
