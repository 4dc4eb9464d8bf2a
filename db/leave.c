#include "db/leave.h"

#include "db/sql.h"

Time db_leave_until(Db *db, Id member, Time now)
{
    g_auto(DbCursor) row =
        db_select(db, "SELECT begins, ends FROM leave WHERE member = ? AND ends > ? ORDER BY ends",
                  DB_INT(member), DB_INT(now));
    Time until = 0;
    /* One leave may join on to the next. */
    while (db_next(&row) && db_take_int(&row) <= MAX(now, until))
        until = db_take_int(&row);
    return until;
}

#define SELECT_LEAVE "SELECT id, member, begins, ends, days, granted FROM leave"

static GArray *take_leaves(DbCursor row)
{
    GArray *leaves = g_array_new(false, false, sizeof(Leave));
    while (db_next(&row)) {
        Leave leave = {db_take_int(&row)};
        leave.member = db_take_int(&row);
        leave.begins = db_take_int(&row);
        leave.ends = db_take_int(&row);
        leave.days = (int)db_take_int(&row);
        leave.granted = db_take_int(&row);
        g_array_append_val(leaves, leave);
    }
    return leaves;
}

GArray *db_leaves(Db *db, Id member, Time after)
{
    return take_leaves(db_select(db, SELECT_LEAVE " WHERE member = ? AND ends > ? ORDER BY ends",
                                 DB_INT(member), DB_INT(after)));
}

GArray *db_leaves_of_all(Db *db, Time after, int most)
{
    return take_leaves(db_select(db, SELECT_LEAVE " WHERE ends > ? ORDER BY begins LIMIT ?",
                                 DB_INT(after), DB_INT(most)));
}

void db_leave_add(Db *db, Id member, Time begins, Time ends, int days, bool granted)
{
    db_run(db, "INSERT INTO leave (member, begins, ends, days, granted) VALUES (?, ?, ?, ?, ?)",
           DB_INT(member), DB_INT(begins), DB_INT(ends), DB_INT(days), DB_INT(granted));
}

void db_leave_shorten(Db *db, Id leave, Time ends, int days)
{
    if (days)
        db_run(db, "UPDATE leave SET ends = ?, days = ? WHERE id = ?", DB_INT(ends), DB_INT(days),
               DB_INT(leave));
    else
        db_run(db, "DELETE FROM leave WHERE id = ?", DB_INT(leave));
}

void db_leave_forget(Db *db, Id member)
{
    db_run(db, "DELETE FROM leave WHERE member = ?", DB_INT(member));
}
