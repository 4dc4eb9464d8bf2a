/* The test mails of `turnpost doctor`. Whichever process takes one in leaves word in the database.
 */
#pragma once

#include "daemon/mail/parse/incoming.h"
#include "daemon/store/write_tx.h"

#define PROBE_AWAITED "awaited"
#define PROBE_ARRIVED "arrived"

/* `news` is one of those two, or else why it bounced. NULL forgets the probe. */
void probe_set(WriteTx *tx, const char *token, const char *news);
char *probe_news(Db *db, const char *token);

/* Whether the message is a probe that is known, or a report on one. If so, that is noted. */
bool probe_notice(WriteTx *tx, const Incoming *incoming);
