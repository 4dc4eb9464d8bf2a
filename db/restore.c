#include "db/restore.h"

#include "db/sql.h"

json_t *db_tokens_end(Db *db, Time now)
{
    db_run(db,
           "UPDATE mail SET state = 'dropped', due = ?, link_secret = NULL"
           " WHERE state IN ('owed', 'held') AND perishable",
           DB_INT(now));
    db_run(db, "UPDATE mail SET token = 'ended-' || id");
    return db_rows(db,
                   "SELECT m.id FROM mail m JOIN mail whole ON whole.id = ifnull(m.digest, m.id)"
                   " WHERE whole.state IN ('owed', 'held', 'failed')");
}

void db_mail_set_token(Db *db, Id mail, const char *token)
{
    db_run(db, "UPDATE mail SET token = ? WHERE id = ?", DB_TEXT(token), DB_INT(mail));
}

json_t *db_guests_awaited(Db *db)
{
    return db_rows(db, "SELECT invitation, member FROM guest JOIN invitation ON id = invitation"
                       " WHERE outcome IS NULL AND answer IS NULL");
}
