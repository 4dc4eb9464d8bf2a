#include "db/published.h"

#include "db/sql.h"

json_t *db_publishable(Db *db)
{
    return db_rows(db, "SELECT a.kind, id, name, subject IS NOT NULL AS published FROM"
                       " (SELECT 'agenda' AS kind, 0 AS id, NULL AS name"
                       "  UNION ALL SELECT 'ladder', id, name FROM ladder"
                       "  UNION ALL SELECT 'tournament', id, name FROM tournament) a"
                       " LEFT JOIN published p ON (p.kind, subject) = (a.kind, id)"
                       " ORDER BY a.kind, id DESC");
}

bool db_is_published(Db *db, const char *kind, Id id)
{
    return db_int(db, "SELECT 1 FROM published WHERE kind = ? AND subject = ?", DB_TEXT(kind),
                  DB_INT(id));
}

void db_publish(Db *db, const char *kind, Id id, bool published)
{
    db_run(db,
           published ? "INSERT OR IGNORE INTO published (kind, subject) VALUES (?, ?)"
                     : "DELETE FROM published WHERE kind = ? AND subject = ?",
           DB_TEXT(kind), DB_INT(id));
}

json_t *db_unlisted(Db *db)
{
    return db_rows(
        db, "SELECT id, name FROM unlisted JOIN member m ON m.id = member ORDER BY name_key");
}

void db_unlist(Db *db, Id member, bool unlisted)
{
    db_run(db,
           unlisted ? "INSERT OR IGNORE INTO unlisted (member) VALUES (?)"
                    : "DELETE FROM unlisted WHERE member = ?",
           DB_INT(member));
}
