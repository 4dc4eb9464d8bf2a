#include "db/mail_limit.h"

#include "db/downtime.h"
#include "db/mail.h"
#include "db/sql.h"

#define RANK "iif(urgency = 2, 2, kind IN ('turn', 'digest', 'reminder', 'preview', 'refused'))"

enum { SLOTS = 2048 };

void db_mail_count_one(Db *db, Time now)
{
    db_run(db,
           "INSERT INTO mail_count (slot, minute, mails) VALUES (?, ?, 1)"
           " ON CONFLICT DO UPDATE SET mails = iif(minute = ?2, mails + 1, 1), minute = ?2",
           DB_INT(now / MINUTE % SLOTS), DB_INT(now / MINUTE));
}

/* The upper bound leaves out what was counted while the system clock was far ahead. */
gint64 db_mail_sent_today(Db *db, Time now)
{
    return db_int(db, "SELECT sum(mails) FROM mail_count WHERE minute BETWEEN ? AND ?",
                  DB_INT((now - DAY) / MINUTE), DB_INT((now + DAY) / MINUTE));
}

json_t *db_mail_due_by_rank(Db *db, Time now, MailRank least, int most)
{
    return db_rows(db,
                   "SELECT id FROM mail WHERE " MAIL_IS_DUE " AND " RANK " >= ?"
                   " ORDER BY " RANK " DESC, urgency DESC, due, id LIMIT ?",
                   DB_INT(now), DB_INT(least), DB_INT(most));
}

json_t *db_mail_newly_over_limit(Db *db, Time now, MailRank least, int most)
{
    return db_rows(db,
                   "SELECT id FROM mail WHERE " MAIL_IS_DUE " AND " RANK " BETWEEN 1 AND ? - 1"
                   " AND delayed_until IS NOT ? LIMIT ?",
                   DB_INT(now), DB_INT(least), DB_INT(STILL_GOING), DB_INT(most));
}

void db_mail_give_up_other(Db *db, Time before, Time now, const char *trouble)
{
    db_run(db,
           "UPDATE mail SET state = 'failed', due = ?, trouble = ?, link_secret = NULL"
           " WHERE state = 'owed' AND created < ? AND NOT perishable AND " RANK " = 0",
           DB_INT(now), DB_TEXT(trouble), DB_INT(before));
}
