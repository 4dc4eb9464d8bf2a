#include "db/mail_queue.h"

#include "db/downtime.h"
#include "db/mail.h"
#include "db/sql.h"

/* What is always tried holds a secret that we don't keep, so it can't be made again. */
#define SELECT_QUEUE                                                                               \
    "SELECT mail.id, kind, game, name, coalesce(sent_to, address, email) AS address,"              \
    " mail.created, due, tries, trouble, bouncing_from, state = 'failed' AS failed,"               \
    " state = 'owed' OR urgency < 2 AS may_retry"                                                  \
    " FROM mail LEFT JOIN member ON member.id = mail.member"

/* The addresses of the member ?1, earlier ones too, but none that another member has. */
#define OWN_ADDRESSES                                                                              \
    "(SELECT email FROM (SELECT email FROM member WHERE id = ?1 AND email != '' UNION"             \
    " SELECT text FROM earlier_detail WHERE member = ?1 AND kind = 'address') own"                 \
    " WHERE NOT EXISTS (SELECT 1 FROM member WHERE email = own.email AND id != ?1))"

/* Mail that is postponed behind a push is no sign of trouble, until it is tried or delayed. */
#define IS_WAITING "state = 'owed' AND (postponed_until IS NULL OR tries OR delayed_until NOT NULL)"

json_t *db_mail_counts(Db *db, Time since)
{
    return db_row(db,
                  "SELECT count(*) AS owed,"
                  " min(created) FILTER (WHERE urgency >= 0 OR tries) AS oldest_owed,"
                  " (SELECT count(*) FROM mail WHERE state = 'failed' AND due >= ?1) AS failed,"
                  " count(*) FILTER (WHERE delayed_until = ?2) AS delayed,"
                  " min(delayed_from) FILTER (WHERE delayed_until = ?2) AS delayed_since"
                  " FROM mail WHERE " IS_WAITING,
                  DB_INT(since), DB_INT(STILL_GOING));
}

json_t *db_mail_failures(Db *db, Time since, int most)
{
    return db_rows(db,
                   SELECT_QUEUE " WHERE state = 'failed' AND due >= ? ORDER BY due DESC LIMIT ?",
                   DB_INT(since), DB_INT(most));
}

json_t *db_mail_waiting(Db *db, int most)
{
    return db_rows(db, SELECT_QUEUE " WHERE " IS_WAITING " ORDER BY trouble IS NULL, due LIMIT ?",
                   DB_INT(most));
}

Time db_mail_first(Db *db)
{
    return db_int(db, "SELECT created FROM mail ORDER BY id LIMIT 1");
}

Id db_mail_prune(Db *db, Id after, int most, Time before)
{
    Id last = db_int(db, "SELECT id FROM mail WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                     DB_INT(after), DB_INT(most - 1));
    db_run(
        db,
        "DELETE FROM mail WHERE id > ?1 AND id <= ?2 AND due < ?3 AND state != 'owed'"
        " AND (state = 'dropped' OR NOT EXISTS (SELECT 1 FROM game g"
        "   WHERE g.id IN (SELECT mail.game UNION SELECT game FROM mail e WHERE digest = mail.id)"
        "   AND coalesce(g.ended, ?3) >= ?3)"
        "  AND NOT EXISTS (SELECT 1 FROM invitation i"
        "   WHERE i.id = mail.invitation AND i.outcome IS NULL))",
        DB_INT(after), DB_INT(last ? last : G_MAXINT64), DB_INT(before));
    return last;
}

void db_pauses_prune(Db *db)
{
    db_run(db, "DELETE FROM mail_pause"
               " WHERE NOT EXISTS (SELECT 1 FROM member WHERE email = address)");
}

void db_mail_erase(Db *db, Id member)
{
    db_run(db, "DELETE FROM mail WHERE member = ?1 OR member IS NULL AND address IN " OWN_ADDRESSES,
           DB_INT(member));
    db_run(db,
           "DELETE FROM inbound WHERE member = ?1"
           " OR member IS NULL AND (sender = (SELECT nullif(email, '') FROM member WHERE id = ?1)"
           " OR sender IN " OWN_ADDRESSES ")",
           DB_INT(member));
    db_run(db, "DELETE FROM mail_pause WHERE address IN " OWN_ADDRESSES, DB_INT(member));
    db_run(
        db,
        "DELETE FROM mail WHERE kind = 'message' AND data ->> 'counts_as' = 'message from ' || ?",
        DB_INT(member));
    db_run(db, "DELETE FROM mail_habit WHERE member = ?", DB_INT(member));
}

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

json_t *db_mail_week(Db *db, Time now, gint64 most)
{
    return db_row(db,
                  "SELECT sum(bulk) FILTER (WHERE age = 0) AS bulk, max(other) AS busiest FROM"
                  " (SELECT (?1 - due) / 86400 AS age, sum(urgency < 0) AS bulk,"
                  "   sum(urgency >= 0) AS other"
                  "  FROM (SELECT due, urgency FROM mail WHERE state = 'sent'"
                  "   ORDER BY id DESC LIMIT ?2)"
                  "  WHERE age BETWEEN 0 AND 6 GROUP BY age)",
                  DB_INT(now), DB_INT(most));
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
