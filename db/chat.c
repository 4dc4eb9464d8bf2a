#include "db/chat.h"

#include "db/sql.h"

void db_chat_add(Db *db, Id game, Id member, int events, const char *text, Time at)
{
    db_run(db, "INSERT INTO chat (game, member, events, text, at) VALUES (?, ?, ?, ?, ?)",
           DB_INT(game), DB_INT(member), DB_INT(events), DB_TEXT(text), DB_INT(at));
    db_run(db,
           "REPLACE INTO timer (kind, subject, due)"
           " SELECT 'chat', id, ? FROM game WHERE id = ? AND ending IS NOT NULL",
           DB_INT(at), DB_INT(game));
}

char *db_chat_last(Db *db, Id game, Id member, Time since)
{
    return db_text(db,
                   "SELECT text FROM chat WHERE game = ? AND +member = ? AND at > ?"
                   " ORDER BY id DESC LIMIT 1",
                   DB_INT(game), DB_INT(member), DB_INT(since));
}

gint64 db_chat_count(Db *db, Id game)
{
    return db_int(db, "SELECT count(*) FROM chat WHERE game = ?", DB_INT(game));
}

json_t *db_chat(Db *db, Id game, int first, int last, int most)
{
    return db_rows(
        db,
        "SELECT member, name, text, at FROM"
        " (SELECT * FROM chat WHERE game = ? AND events BETWEEN ? AND ? ORDER BY id DESC LIMIT ?)"
        " AS line CROSS JOIN member ON member.id = member ORDER BY line.id",
        DB_INT(game), DB_INT(first), DB_INT(last), DB_INT(most));
}

json_t *db_chat_unmailed(Db *db, Id game, Id reader, Time since, int most)
{
    return db_row(db,
                  "SELECT min(id) AS first_line, max(id) AS last_line FROM (SELECT id FROM chat"
                  " WHERE game = ?1 AND member != ?2"
                  " AND at >= max(?3, (SELECT ended FROM game WHERE id = ?1))"
                  " AND events >= (SELECT count(*) FROM event WHERE game = ?1)"
                  " AND id > (SELECT coalesce(max(json_extract(data, '$.last_line')), 0) FROM mail"
                  "  WHERE member = ?2 AND game = ?1 AND kind = 'chat') ORDER BY id LIMIT ?4)",
                  DB_INT(game), DB_INT(reader), DB_INT(since), DB_INT(most));
}

Id db_chat_writer(Db *db, Id line)
{
    return db_int(db, "SELECT member FROM chat WHERE id = ?", DB_INT(line));
}

json_t *db_chat_between(Db *db, Id game, Id reader, Id first, Id last)
{
    return db_rows(db,
                   "SELECT name, text FROM chat CROSS JOIN member ON member.id = member"
                   " WHERE game = ? AND member != ? AND chat.id BETWEEN ? AND ? ORDER BY chat.id",
                   DB_INT(game), DB_INT(reader), DB_INT(first), DB_INT(last));
}

Time db_chat_mail_time(Db *db, Id reader, Id game, int nth)
{
    return db_int(db,
                  "SELECT created FROM mail WHERE member = ? AND ? IN (0, game) AND kind = 'chat'"
                  " ORDER BY created DESC LIMIT 1 OFFSET ?",
                  DB_INT(reader), DB_INT(game), DB_INT(nth - 1));
}
