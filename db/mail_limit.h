/* What the outbox needs to keep within the host's daily limit. */
#pragma once

#include "db/db.h"

/* Which mail goes first. A turn's rank is also that of a digest, a reminder, and the question or
 * refusal that answers a move. */
typedef enum { RANK_OTHER, RANK_TURN, RANK_SIGN_IN, RANK_NONE } MailRank;

void db_mail_count_one(Db *db, Time now);

/* How many went out in the past 24 hours. */
gint64 db_mail_sent_today(Db *db, Time now);

/* As db_mail_due, but only from rank `least` up, and the highest rank first. */
json_t *db_mail_due_by_rank(Db *db, Time now, MailRank least, int most);

/* [{id}] of the due turns and sign-ins below rank `least` that are not yet marked as delayed. */
json_t *db_mail_newly_over_limit(Db *db, Time now, MailRank least, int most);

/* Fails the mail of the lowest rank that was made before `before` and is not perishable. */
void db_mail_give_up_other(Db *db, Time before, Time now, const char *trouble);
