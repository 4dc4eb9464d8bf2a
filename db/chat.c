#include "db/chat.h"

#include "db/sql.h"

void db_chat_add(Db *db, Id game, Id member, int events, const char *text, Time at)
{
    db_run(db, "INSERT INTO chat (game, member, events, text, at) VALUES (?, ?, ?, ?, ?)",
           DB_INT(game), DB_INT(member), DB_INT(events), DB_TEXT(text), DB_INT(at));
}

char *db_chat_last(Db *db, Id game, Id member, Time since)
{
    return db_text(db,
                   "SELECT text FROM chat WHERE game = ? AND +member = ? AND at > ?"
                   " ORDER BY id DESC LIMIT 1",
                   DB_INT(game), DB_INT(member), DB_INT(since));
}

json_t *db_chat(Db *db, Id game, int first, int last, int most)
{
    return db_rows(db,
                   "SELECT member, name, text, at FROM"
                   " (SELECT * FROM chat WHERE game = ? AND events BETWEEN ? AND ?"
                   "  ORDER BY id DESC LIMIT ?) line"
                   " JOIN member ON member.id = member ORDER BY line.id",
                   DB_INT(game), DB_INT(first), DB_INT(last), DB_INT(most));
}
