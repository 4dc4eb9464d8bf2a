#include "db/inbound.h"

#include "db/sql.h"

bool db_inbound_seen(Db *db, const char *identity)
{
    return db_int(db, "SELECT 1 FROM inbound WHERE identity = ?", DB_TEXT(identity));
}

void db_inbound_add(Db *db, const char *identity, const char *sender, Id member,
                    const char *outcome, Time received)
{
    db_run(db,
           "INSERT INTO inbound (identity, sender, member, outcome, received)"
           " VALUES (?, ?, ?, ?, ?)",
           DB_TEXT(identity), DB_TEXT(sender), DB_OPTIONAL(member), DB_TEXT(outcome),
           DB_INT(received));
}
