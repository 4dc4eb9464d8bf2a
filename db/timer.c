#include "db/timer.h"

#include "db/sql.h"

void db_timer_set(Db *db, const char *kind, Id subject, Time due)
{
    if (due)
        db_run(db,
               "INSERT INTO timer (kind, subject, due) VALUES (?, ?, ?)"
               " ON CONFLICT DO UPDATE SET due = ?3 WHERE due != ?3",
               DB_TEXT(kind), DB_INT(subject), DB_INT(due));
    else
        db_run(db, "DELETE FROM timer WHERE kind = ? AND subject = ?", DB_TEXT(kind),
               DB_INT(subject));
}

json_t *db_timer_next(Db *db, Time now)
{
    return db_row(db, "SELECT kind, subject, due FROM timer WHERE due <= ? ORDER BY due LIMIT 1",
                  DB_INT(now));
}
