#include "db/bot.h"

#include "db/sql.h"

Id db_bot_member(Db *db, const char *bot)
{
    return db_int(db, "SELECT id FROM member WHERE bot = ?", DB_TEXT(bot));
}

json_t *db_bots_by_member_name(Db *db)
{
    g_auto(DbCursor) row =
        db_select(db, "SELECT json_group_object(name, bot) FROM member WHERE bot IS NOT NULL");
    return db_next(&row) ? db_take_json(&row) : NULL;
}

void db_bot_call(Db *db, Id game, Time due)
{
    db_run(db, "REPLACE INTO bot_call (game, due) VALUES (?, ?)", DB_INT(game), DB_INT(due));
}

void db_bot_call_remove(Db *db, Id game)
{
    db_run(db, "DELETE FROM bot_call WHERE game = ?", DB_INT(game));
}

Id db_bot_call_next(Db *db, Time now)
{
    return db_int(db, "SELECT game FROM bot_call WHERE due <= ? ORDER BY due, id LIMIT 1",
                  DB_INT(now));
}

json_t *db_review(Db *db, Id game)
{
    g_auto(DbCursor) row = db_select(db, "SELECT marks FROM review WHERE game = ?", DB_INT(game));
    return db_next(&row) ? db_take_json(&row) : NULL;
}

void db_review_set(Db *db, Id game, const json_t *marks)
{
    db_run(db, "REPLACE INTO review (game, marks) VALUES (?, ?)", DB_INT(game), DB_JSON(marks));
}
