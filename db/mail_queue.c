#include "db/mail_queue.h"

#include "db/downtime.h"
#include "db/sql.h"

/* What is always tried holds a secret that we don't keep, so it can't be made again. */
#define SELECT_QUEUE                                                                               \
    "SELECT mail.id, kind, game, name, coalesce(sent_to, address, email) AS address,"              \
    " mail.created, due, tries, trouble, bouncing_from, state = 'failed' AS failed,"               \
    " state = 'owed' OR urgency < 2 AS may_retry"                                                  \
    " FROM mail LEFT JOIN member ON member.id = mail.member"

/* The address of the member ?1, unless another member has it too. */
#define OWN_ADDRESS                                                                                \
    "(SELECT email FROM member m WHERE id = ?1 AND email != ''"                                    \
    " AND NOT EXISTS (SELECT 1 FROM member WHERE email = m.email AND id != m.id))"

json_t *db_mail_counts(Db *db, Time since)
{
    return db_row(db,
                  "SELECT count(*) AS owed, min(created) AS oldest_owed,"
                  " (SELECT count(*) FROM mail WHERE state = 'failed' AND due >= ?1) AS failed,"
                  " count(*) FILTER (WHERE delayed_until = ?2) AS delayed,"
                  " min(delayed_from) FILTER (WHERE delayed_until = ?2) AS delayed_since"
                  " FROM mail WHERE state = 'owed'",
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
    return db_rows(db, SELECT_QUEUE " WHERE state = 'owed' ORDER BY trouble IS NULL, due LIMIT ?",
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
    db_run(db, "DELETE FROM mail WHERE member = ?1 OR member IS NULL AND address = " OWN_ADDRESS,
           DB_INT(member));
    db_run(db,
           "DELETE FROM inbound WHERE member = ?1"
           " OR member IS NULL AND sender = (SELECT nullif(email, '') FROM member WHERE id = ?1)",
           DB_INT(member));
    db_run(db, "DELETE FROM mail_pause WHERE address = " OWN_ADDRESS, DB_INT(member));
    db_run(db, "DELETE FROM mail_habit WHERE member = ?", DB_INT(member));
}
