#include "db/agenda.h"

#include "db/note.h"
#include "db/sql.h"

#define ITEMS                                                                                      \
    "SELECT id, title, place, details, starts, ends, cancelled, revision, changed,"                \
    " coalesce(ends, starts + 6 * 3600) AS over_at FROM agenda_item"

json_t *db_agenda_item(Db *db, Id id)
{
    return db_row(db, ITEMS " WHERE id = ?", DB_INT(id));
}

json_t *db_agenda(Db *db, Time from, int most)
{
    return db_rows(db, ITEMS " WHERE over_at > ? ORDER BY starts, id LIMIT ?", DB_INT(from),
                   DB_INT(most));
}

json_t *db_agenda_answers(Db *db, Id item)
{
    return db_rows(db,
                   "SELECT member, name, coming FROM agenda_answer JOIN member m ON m.id = member"
                   " WHERE item = ? AND standing = 'active' ORDER BY name_key",
                   DB_INT(item));
}

Id db_agenda_add(Db *db, const AgendaItem *item, Time now)
{
    return db_insert(db,
                     "INSERT INTO agenda_item (title, place, details, starts, ends, changed)"
                     " VALUES (?, ?, ?, ?, ?, ?)",
                     DB_TEXT(item->title), DB_TEXT(item->place), DB_TEXT(item->details),
                     DB_INT(item->starts), DB_OPTIONAL(item->ends), DB_INT(now));
}

bool db_agenda_change(Db *db, Id id, const AgendaItem *item, Time now)
{
    return db_run(
        db,
        "UPDATE agenda_item SET (title, place, details, starts, ends) = (?1, ?2, ?3, ?4, ?5),"
        " revision = revision + 1, changed = ?6"
        " WHERE id = ?7 AND (title, place, details, starts, ends) IS NOT (?1, ?2, ?3, ?4, ?5)",
        DB_TEXT(item->title), DB_TEXT(item->place), DB_TEXT(item->details), DB_INT(item->starts),
        DB_OPTIONAL(item->ends), DB_INT(now), DB_INT(id));
}

bool db_agenda_cancel(Db *db, Id id, bool cancelled, Time now)
{
    return db_run(db,
                  "UPDATE agenda_item SET cancelled = ?1, revision = revision + 1, changed = ?2"
                  " WHERE id = ?3 AND cancelled != ?1",
                  DB_INT(cancelled), DB_INT(now), DB_INT(id));
}

void db_agenda_answer(Db *db, Id item, Id member, bool coming)
{
    db_run(db,
           "INSERT INTO agenda_answer (item, member, coming) VALUES (?1, ?2, ?3)"
           " ON CONFLICT DO UPDATE SET coming = ?3 WHERE coming != ?3",
           DB_INT(item), DB_INT(member), DB_INT(coming));
}

static char *secret_note(Id member)
{
    return g_strdup_printf(CALENDAR_NOTE "/%" G_GINT64_FORMAT, member);
}

char *db_calendar_secret(Db *db, Id member)
{
    g_autofree char *name = secret_note(member);
    return db_note(db, name);
}

void db_calendar_secret_set(Db *db, Id member, const char *secret)
{
    g_autofree char *name = secret_note(member);
    db_note_set(db, name, secret);
}
