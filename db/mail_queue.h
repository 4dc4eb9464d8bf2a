/* The outgoing mail as a whole: counts and lists for the desk, and clearing it away. */
#pragma once

#include "db/db.h"

#define NOTE_POLL_TROUBLE "poll trouble"   /* why the last look in the IMAP mailbox failed */
#define NOTE_JUNK_PLACE "junk place"       /* how far its junk folder has been read */
#define NOTE_MAILBOX_PLACE "mailbox place" /* how far that mailbox has been read */
#define TIDY_MAIL_TIMER "tidy_mail"

/* {owed, oldest_owed (a time, or null), failed, delayed, delayed_since}, with the failures since
 * `since`. `delayed` counts the queued mail that db_mail_delay has marked. Bulk mail may wait
 * for days, so it counts for `oldest_owed` only once it has been tried. */
json_t *db_mail_counts(Db *db, Time since);

/* [{id, kind, game, name, address, created, due, tries, trouble, failed, may_retry}]: the failures
 * since `since`, newest first; and what is queued, what had trouble first. */
json_t *db_mail_failures(Db *db, Time since, int most);
json_t *db_mail_waiting(Db *db, int most);

/* When the oldest mail that we still know of was made, or 0. */
Time db_mail_first(Db *db);

/* Looks at `most` mails after the id `after`, and deletes those that were settled before `before`,
 * if their game or invitation was over by then too. Returns the id to go on after, or 0. */
Id db_mail_prune(Db *db, Id after, int most, Time before);

/* Deletes the pauses at which there is no member any more. */
void db_pauses_prune(Db *db);

/* Deletes the mail to and from a member, and their preferences. */
void db_mail_erase(Db *db, Id member);

/* What the outbox needs to keep within the host's daily limit. */

/* Which mail goes first. A turn's rank is also that of a digest, a reminder, and the question or
 * refusal that answers a move. */
typedef enum { RANK_OTHER, RANK_TURN, RANK_SIGN_IN, RANK_NONE } MailRank;

void db_mail_count_one(Db *db, Time now);

/* How many went out in the past 24 hours. */
gint64 db_mail_sent_today(Db *db, Time now);

/* {bulk, busiest}: the bulk mail sent in the past 24 hours, and the most other mail sent on one of
 * the past seven days. It looks at the newest `most` mails that were sent. */
json_t *db_mail_week(Db *db, Time now, gint64 most);

/* As db_mail_due, but only from rank `least` up, and the highest rank first. */
json_t *db_mail_due_by_rank(Db *db, Time now, MailRank least, int most);

/* [{id}] of the due turns and sign-ins below rank `least` that are not yet marked as delayed. */
json_t *db_mail_newly_over_limit(Db *db, Time now, MailRank least, int most);

/* Fails the mail of the lowest rank that was made before `before` and is not perishable. */
void db_mail_give_up_other(Db *db, Time before, Time now, const char *trouble);
