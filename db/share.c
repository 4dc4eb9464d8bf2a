#include "db/share.h"

#include "db/sql.h"

void db_share_charge(Db *db, Id mail, Id member, Share share)
{
    db_run(db, "UPDATE mail SET cause = ?, share = ? WHERE id = ?", DB_INT(member), DB_INT(share),
           DB_INT(mail));
}

/* The upper bound leaves out mail that was made while the system clock was far ahead. */
Time db_share_mail_time(Db *db, Id member, Share share, int nth, Time now)
{
    return db_int(db,
                  "SELECT created FROM mail WHERE cause = ? AND share = ? AND created > ?"
                  " AND created <= ? AND state != 'dropped' AND (kind != 'preview'"
                  "  OR turn = (SELECT turn FROM game WHERE id = mail.game))"
                  " ORDER BY created DESC LIMIT 1 OFFSET ?",
                  DB_INT(member), DB_INT(share), DB_INT(now - DAY), DB_INT(now + HOUR),
                  DB_INT(nth - 1));
}
