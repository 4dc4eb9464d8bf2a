/* Mail that could not be sent: when it is tried again, and the clocks that stand meanwhile. */
#pragma once

#include "daemon/mail/transport/blame.h"
#include "daemon/store/write_tx.h"
#include "db/mail.h"

/* Call it after every try at sending a mail of any kind, with the time at which the try began.
 * From a try that finds our own server down until one that doesn't, the clock stands still in each
 * game whose turn mail, preview or refusal is still owed. */
void club_credit_mail_wait(WriteTx *tx, Time began, bool server_down);

/* The mail is sent, dropped or failed, so it stops no clock any longer. `to` may be NULL. */
void club_mail_settle(WriteTx *tx, const Mail *mail, MailState state, const char *to,
                      const char *trouble);

/* A server refused this mail, or it could not be written. For BLAME_ADDRESS it fails and its
 * address is paused. Otherwise it is tried again, and for BLAME_CLUB its turn's clock stands. */
void club_mail_refused(WriteTx *tx, const Mail *mail, Blame blame, const char *to, const char *why);

/* The same for a mail that went out and came back. */
void club_mail_bounced(WriteTx *tx, const Mail *mail, Blame blame, const char *why);
