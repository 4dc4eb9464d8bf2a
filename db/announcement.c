#include "db/announcement.h"

#include "db/sql.h"

#define SELECT_ANNOUNCEMENT                                                                        \
    "SELECT a.id, subject, text, ladder, tournament, coalesce(l.name, t.name) AS contest, at"      \
    " FROM announcement a LEFT JOIN ladder l ON l.id = ladder"                                     \
    " LEFT JOIN tournament t ON t.id = tournament"

/* Whether a member is a reader of what is for that ladder and tournament, which may be NULL. */
#define IS_READER(member, ladder, tournament)                                                      \
    " (" ladder " IS NULL OR EXISTS (SELECT 1 FROM rung r"                                         \
    "  WHERE r.ladder = " ladder " AND r.member = " member "))"                                    \
    " AND (" tournament " IS NULL OR EXISTS (SELECT 1 FROM entrant e"                              \
    "  WHERE e.tournament = " tournament " AND e.member = " member " AND NOT e.withdrawn))"

#define WHERE_READERS                                                                              \
    " WHERE m.standing = 'active' AND m.bot IS NULL AND" IS_READER("m.id", "?1", "?2")

Id db_announcement_add(Db *db, const char *subject, const char *text, Readership readers, Time now)
{
    return db_insert(db,
                     "INSERT INTO announcement (subject, text, ladder, tournament, at)"
                     " VALUES (?, ?, ?, ?, ?)",
                     DB_TEXT(subject), DB_TEXT(text), DB_OPTIONAL(readers.ladder),
                     DB_OPTIONAL(readers.tournament), DB_INT(now));
}

void db_announcement_remove(Db *db, Id id)
{
    db_run(db, "DELETE FROM announcement WHERE id = ?", DB_INT(id));
}

json_t *db_announcement(Db *db, Id id)
{
    return db_row(db, SELECT_ANNOUNCEMENT " WHERE a.id = ?", DB_INT(id));
}

#define FOR_READER IS_READER("?1", "a.ladder", "a.tournament")

json_t *db_announcements(Db *db, Id reader, Time since, Id before, int most)
{
    return db_rows(db,
                   SELECT_ANNOUNCEMENT " WHERE at > ?2 AND a.id < ?3 AND (NOT ?1 OR" FOR_READER ")"
                                       " ORDER BY a.id DESC LIMIT ?4",
                   DB_INT(reader), DB_INT(since), DB_INT(before ? before : G_MAXINT64),
                   DB_INT(most));
}

Id db_announcement_mailed_until(Db *db, Id id)
{
    return db_int(db, "SELECT mailed_until FROM announcement WHERE id = ?", DB_INT(id));
}

void db_announcement_set_mailed_until(Db *db, Id id, Id member)
{
    db_run(db, "UPDATE announcement SET mailed_until = ? WHERE id = ?", DB_INT(member), DB_INT(id));
}

GArray *db_readers(Db *db, Readership readers, Id after, int most)
{
    return db_ids(
        db, "SELECT m.id FROM member m" WHERE_READERS " AND m.id > ?3 ORDER BY 1 LIMIT ?4",
        DB_OPTIONAL(readers.ladder), DB_OPTIONAL(readers.tournament), DB_INT(after), DB_INT(most));
}

json_t *db_readers_count(Db *db, Readership readers)
{
    return db_row(db,
                  "SELECT count(*) AS readers, count(*) FILTER (WHERE m.email != ''"
                  "  AND h.habit IS NOT 'none' AND p.id IS NULL) AS mailed"
                  " FROM member m LEFT JOIN mail_habit h ON h.member = m.id"
                  " LEFT JOIN mail_pause p ON p.address = m.email" WHERE_READERS,
                  DB_OPTIONAL(readers.ladder), DB_OPTIONAL(readers.tournament));
}

char *db_readership_name(Db *db, Readership readers)
{
    return db_text(db,
                   "SELECT name FROM ladder WHERE id = ?"
                   " UNION ALL SELECT name FROM tournament WHERE id = ?",
                   DB_INT(readers.ladder), DB_INT(readers.tournament));
}

json_t *db_readerships(Db *db)
{
    return db_rows(db, "SELECT 'ladder:' || id AS \"to\", name, 'ladder' AS kind FROM ladder"
                       " WHERE NOT closed UNION ALL SELECT 'tournament:' || id, name, 'tournament'"
                       " FROM (SELECT id, name FROM tournament"
                       "  ORDER BY status IN ('signup', 'playing') DESC, id DESC LIMIT 50)");
}
