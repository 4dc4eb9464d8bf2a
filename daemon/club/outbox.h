/* The queue of outgoing mail: adding to it, the daily digest, and recording each try at sending.
 * While a mail waits through our fault, the clock of its turn is stopped. */
#pragma once

#include "daemon/club/notify.h"
#include "daemon/model/mail.h"

/* The sender behind club_notify. Code that needs the mail's id, or answers a mail, calls it
 * directly. Returns 0 for a bot, a member without an address, a paused address, a member who wants
 * no mail, or a share that is used up. A game's mail may be held for the daily digest. */
Id club_mail_queue(WriteTx *tx, const Notification *notification);

/* A member's daily digest: every game that waits for them, and the game mail that was held. */
bool club_digest_timer(WriteTx *tx, Id member, GError **error);

/* Drops what is obsolete, marks what waits for the daily limit, and records the try at `due->next`.
 */
void club_outbox_record(WriteTx *tx, const DueMail *due, const SendAttempt *attempt);

/* Call it after every try at sending a mail of any kind, with the time at which the try began.
 * From a try that finds our own server down until one that doesn't, the clock stands still in each
 * game whose turn mail, preview or refusal is still queued. */
void club_credit_mail_wait(WriteTx *tx, Time began, bool server_down);

/* The mail is sent, dropped or failed, so it stops no clock any longer. `to` may be NULL. */
void club_mail_settle(WriteTx *tx, const Mail *mail, MailState state, const char *to,
                      const char *trouble);

/* A server refused this mail, or it could not be written. For BLAME_ADDRESS it fails and its
 * address is paused. Otherwise it is tried again, and for BLAME_CLUB its turn's clock stands. */
void club_mail_refused(WriteTx *tx, const Mail *mail, Blame blame, const char *to, const char *why);

/* The same for a mail that went out and came back. */
void club_mail_bounced(WriteTx *tx, const Mail *mail, Blame blame, const char *why);
