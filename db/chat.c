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
    json_auto_t *newest_first =
        db_rows(db,
                "SELECT member, name, text, at FROM chat CROSS JOIN member ON member.id = member"
                " WHERE game = ? AND events BETWEEN ? AND ? ORDER BY chat.id DESC LIMIT ?",
                DB_INT(game), DB_INT(first), DB_INT(last), DB_INT(most));
    /* SQLite would set up a sorter for this, also for a game without chat. */
    json_t *lines = json_array();
    for (size_t i = json_array_size(newest_first); i-- > 0;)
        json_array_append(lines, json_array_get(newest_first, i));
    return lines;
}
