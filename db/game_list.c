#include "db/game_list.h"

#include "db/sql.h"

json_t *db_games_running(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT " GAME_SUMMARY " FROM seat s INDEXED BY seat_playing"
                   " JOIN game g ON g.id = s.game"
                   " WHERE s.member = ? AND s.place IS NULL AND NOT s.gone"
                   " ORDER BY g.turn_began, g.id",
                   DB_INT(member));
}

json_t *db_games_finished(Db *db, Id member, int most)
{
    return db_rows(db,
                   "SELECT " GAME_SUMMARY " FROM seat s JOIN game g ON g.id = s.game"
                   " WHERE s.member = ? AND s.place IS NOT NULL ORDER BY s.game DESC LIMIT ?",
                   DB_INT(member), DB_INT(most));
}

json_t *db_games_find(Db *db, const GameFilter *filter)
{
    static const char *const STATUS[] = {"", " AND ending IS NULL", " AND ending IS NOT NULL"};
    g_autofree char *sql = g_strconcat(
        filter->player ? "SELECT s.game AS id FROM seat s CROSS JOIN game g ON g.id = s.game"
                         " WHERE member = ?1 AND s.game < ?2"
                       : "SELECT id FROM game WHERE id < ?2",
        STATUS[filter->status], filter->kind ? " AND kind = ?3" : "", " ORDER BY 1 DESC LIMIT ?4",
        NULL);
    return db_rows(db, g_intern_string(sql), DB_INT(filter->player),
                   DB_INT(filter->before ? filter->before : G_MAXINT64), DB_TEXT(filter->kind),
                   DB_INT(filter->most));
}

gint64 db_games_count(Db *db)
{
    return db_int(db, "SELECT count(*) FROM game");
}

Id db_game_after(Db *db, Id id)
{
    return db_int(db, "SELECT min(id) FROM game WHERE id > ?", DB_INT(id));
}

Id db_running_game_after(Db *db, Id id)
{
    return db_int(db, "SELECT min(id) FROM game WHERE id > ? AND ending IS NULL", DB_INT(id));
}
