#include "db/downtime.h"

#include "db/note.h"
#include "db/sql.h"

static const char *const KINDS[] = {"pause", "outage", "mail", "mailbox", "storage"};
static const char *const MOMENTS[] = {"heartbeat", "polled", "clock offset"};

void db_downtime_add(Db *db, DowntimeKind kind, Time begins, Time ends)
{
    db_run(db, "INSERT INTO downtime (kind, begins, ends) VALUES (?, ?, ?)", DB_TEXT(KINDS[kind]),
           DB_INT(begins), DB_INT(ends));
}

Time db_downtime_cover(Db *db, DowntimeKind kind, Time begins, Time ends)
{
    Time earlier = db_int(db,
                          "UPDATE downtime SET ends = max(ends, ?1) WHERE kind = ?2"
                          " AND ends >= ?3 AND begins <= ?3 RETURNING begins",
                          DB_INT(ends), DB_TEXT(KINDS[kind]), DB_INT(begins));
    if (!earlier)
        db_downtime_add(db, kind, begins, ends);
    return earlier ? earlier : begins;
}

Time db_downtime_since(Db *db, DowntimeKind kind)
{
    return db_int(db, "SELECT begins FROM downtime WHERE ends = ? AND kind = ?",
                  DB_INT(STILL_GOING), DB_TEXT(KINDS[kind]));
}

bool db_downtime_end(Db *db, DowntimeKind kind, Time now)
{
    return db_run(db, "UPDATE downtime SET ends = max(begins, ?) WHERE ends = ? AND kind = ?",
                  DB_INT(now), DB_INT(STILL_GOING), DB_TEXT(KINDS[kind]));
}

void db_downtime_rewind(Db *db, Time now)
{
    db_run(db, "DELETE FROM downtime WHERE begins >= ? AND ends != ?", DB_INT(now),
           DB_INT(STILL_GOING));
    db_run(db,
           "UPDATE downtime SET begins = min(begins, ?1), ends = iif(ends = ?2, ends, ?1)"
           " WHERE ends > ?1",
           DB_INT(now), DB_INT(STILL_GOING));
}

json_t *db_downtimes(Db *db, int most)
{
    return db_rows(db,
                   "SELECT kind, begins, nullif(ends, ?) AS ends FROM downtime"
                   " ORDER BY downtime.ends DESC LIMIT ?",
                   DB_INT(STILL_GOING), DB_INT(most));
}

void db_stops(Db *db, Id member, Time after,
              void (*visit)(Time begins, Time ends, bool mail, void *data), void *data)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT begins, ends, kind = 'mail' FROM downtime WHERE ends > ?1 UNION ALL"
                  " SELECT begins, ends, 0 FROM leave WHERE member = ?2 AND ends > ?1",
                  DB_INT(after), DB_INT(member));
    while (db_next(&row)) {
        Time begins = db_take_int(&row);
        Time ends = db_take_int(&row);
        visit(begins, ends, db_take_int(&row), data);
    }
}

Time db_moment(Db *db, MomentKind moment)
{
    g_autofree char *text = db_note(db, MOMENTS[moment]);
    return text ? g_ascii_strtoll(text, NULL, 10) : 0;
}

void db_moment_set(Db *db, MomentKind moment, Time at)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, at);
    db_note_set(db, MOMENTS[moment], text);
}

void db_mail_rewind(Db *db, Time now)
{
    db_run(db,
           "UPDATE mail SET created = min(created, ?1), due = min(due, ?1)"
           " WHERE created > ?1 OR due > ?1",
           DB_INT(now));
}
