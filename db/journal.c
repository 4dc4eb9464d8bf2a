#include "db/journal.h"

#include "db/sql.h"

#define SELECT_JOURNAL                                                                             \
    "SELECT id, at, (SELECT name FROM member WHERE id = journal.organiser) AS organiser,"          \
    " deed AS deed_json, game, (SELECT name FROM member WHERE id = journal.member) AS member,"     \
    " reason FROM journal"

void db_journal_add(Db *db, Id organiser, const json_t *action, Id game, Id member,
                    const char *reason, Time at)
{
    db_run(db,
           "INSERT INTO journal (at, organiser, deed, game, member, reason)"
           " VALUES (?, ?, ?, ?, ?, ?)",
           DB_INT(at), DB_OPTIONAL(organiser), DB_JSON(action), DB_OPTIONAL(game),
           DB_OPTIONAL(member), DB_TEXT(reason));
}

json_t *db_journal(Db *db, Id game, int most)
{
    if (game)
        return db_rows(db, SELECT_JOURNAL " WHERE game = ? ORDER BY id DESC LIMIT ?", DB_INT(game),
                       DB_INT(most));
    return db_journal_before(db, 0, most);
}

json_t *db_journal_before(Db *db, Id before, int most)
{
    return db_rows(db, SELECT_JOURNAL " WHERE id < ? ORDER BY id DESC LIMIT ?",
                   DB_INT(before ? before : G_MAXINT64), DB_INT(most));
}

json_t *db_journal_about(Db *db, Id member, int most)
{
    return db_rows(db, SELECT_JOURNAL " WHERE journal.member = ? ORDER BY id DESC LIMIT ?",
                   DB_INT(member), DB_INT(most));
}

json_t *db_journal_last(Db *db, Id member, const char *code, Time since)
{
    return db_row(db,
                  SELECT_JOURNAL " WHERE journal.member = ?1 AND journal.organiser IS NOT ?1"
                                 " AND deed ->> 'say' = ?2 AND at > ?3 ORDER BY id DESC LIMIT 1",
                  DB_INT(member), DB_TEXT(code), DB_INT(since));
}
