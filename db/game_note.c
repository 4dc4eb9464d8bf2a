#include "db/game_note.h"

#include "db/sql.h"

char *db_game_note(Db *db, Id game, Id member)
{
    return db_text(db, "SELECT text FROM game_note WHERE member = ? AND game = ?", DB_INT(member),
                   DB_INT(game));
}

void db_game_note_set(Db *db, Id game, Id member, const char *text)
{
    if (*text)
        db_run(db, "REPLACE INTO game_note (member, game, text) VALUES (?, ?, ?)", DB_INT(member),
               DB_INT(game), DB_TEXT(text));
    else
        db_run(db, "DELETE FROM game_note WHERE member = ? AND game = ?", DB_INT(member),
               DB_INT(game));
}
