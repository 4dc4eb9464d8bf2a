#include "db/timer.h"

#include "db/sql.h"

void db_timer_set(Db *db, const char *kind, Id subject, Time due)
{
    if (due)
        db_run(db, "REPLACE INTO timer (kind, subject, due) VALUES (?, ?, ?)", DB_TEXT(kind),
               DB_INT(subject), DB_INT(due));
    else
        db_run(db, "DELETE FROM timer WHERE kind = ? AND subject = ?", DB_TEXT(kind),
               DB_INT(subject));
}

void db_timer_set_by(Db *db, const char *kind, Id subject, Time due)
{
    if (!db_int(db, "SELECT 1 FROM timer WHERE kind = ? AND subject = ? AND due <= ?",
                DB_TEXT(kind), DB_INT(subject), DB_INT(due)))
        db_timer_set(db, kind, subject, due);
}

DueTimer db_timer_next(Db *db, Time now)
{
    g_auto(DbCursor) row =
        db_select(db, "SELECT kind, subject, due FROM timer WHERE due <= ? ORDER BY due LIMIT 1",
                  DB_INT(now));
    if (!db_next(&row))
        return (DueTimer){0};
    DueTimer timer = {g_intern_string(db_take_text(&row))};
    timer.subject = db_take_int(&row);
    timer.due = db_take_int(&row);
    return timer;
}

void db_timers_rewind(Db *db, Time due)
{
    db_run(db,
           "UPDATE timer SET due = ?1 WHERE due > ?1"
           " AND kind IN ('chat', 'digest', 'rest', 'tidy_mail', 'turn_mail')",
           DB_INT(due));
}
