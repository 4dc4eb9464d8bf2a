#include "db/advance.h"

#include "db/sql.h"

json_t *db_advance(Db *db, Id game, Id member)
{
    return db_row(db, "SELECT turn, lines AS lines_json FROM advance WHERE game = ? AND member = ?",
                  DB_INT(game), DB_INT(member));
}

void db_advance_set(Db *db, Id game, Id member, int turn, const json_t *lines)
{
    if (json_array_size(lines))
        db_run(db, "REPLACE INTO advance (game, member, turn, lines) VALUES (?, ?, ?, ?)",
               DB_INT(game), DB_INT(member), DB_INT(turn), DB_JSON(lines));
    else
        db_run(db, "DELETE FROM advance WHERE game = ? AND member = ?", DB_INT(game),
               DB_INT(member));
}

void db_advance_clear(Db *db, Id game)
{
    db_run(db, "DELETE FROM advance WHERE game = ?", DB_INT(game));
}

void db_advance_note_played(Db *db, Id game, int turn)
{
    db_run(db, "REPLACE INTO advance_played (game, turn) VALUES (?, ?)", DB_INT(game),
           DB_INT(turn));
}

bool db_advance_was_played(Db *db, Id game, int turn)
{
    return db_int(db, "SELECT 1 FROM advance_played WHERE game = ? AND turn = ?", DB_INT(game),
                  DB_INT(turn));
}
