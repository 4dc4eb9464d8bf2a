#include "db/note.h"

#include "db/sql.h"

char *db_note(Db *db, const char *name)
{
    return db_text(db, "SELECT value FROM note WHERE name = ?", DB_TEXT(name));
}

void db_note_set(Db *db, const char *name, const char *value)
{
    if (value)
        db_run(db, "REPLACE INTO note (name, value) VALUES (?, ?)", DB_TEXT(name), DB_TEXT(value));
    else
        db_run(db, "DELETE FROM note WHERE name = ?", DB_TEXT(name));
}
