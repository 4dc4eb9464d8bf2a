#include "db/roster.h"

#include "db/sql.h"

#define PEOPLE " FROM member m WHERE standing = 'active' AND bot IS NULL"
#define SELECT_ROLL                                                                                  \
    "SELECT id, name, email, language, timezone, iif(organiser, 'true', 'false') AS organiser_json," \
    " joined, moved, signed_in,"                                                                     \
    " (SELECT count(*) FROM seat WHERE member = m.id AND place IS NULL AND NOT gone) AS playing" PEOPLE

json_t *db_roster(Db *db)
{
    return db_rows(db, SELECT_ROLL " ORDER BY name_key");
}

json_t *db_roster_entry(Db *db, Id member)
{
    return db_row(db, SELECT_ROLL " AND id = ?", DB_INT(member));
}

json_t *db_roster_silent(Db *db, Time slow, Time quiet)
{
    return db_rows(db,
                   "SELECT id, name, nullif(seen, 0) AS seen, waiting FROM"
                   " (SELECT id, name, joined, max(ifnull(moved, 0), ifnull(signed_in, 0)) AS seen,"
                   "  (SELECT count(*) FROM seat JOIN game g ON g.id = game WHERE member = m.id"
                   "   AND place IS NULL AND on_turn = seat AND turn_began < ?1) AS waiting" PEOPLE
                   " ) WHERE (waiting AND seen < ?1) OR max(seen, joined) < ?2"
                   " ORDER BY waiting = 0, max(seen, joined), id",
                   DB_INT(slow), DB_INT(quiet));
}

json_t *db_roster_games(Db *db, Id member, int most)
{
    return db_rows(
        db,
        "SELECT id, kind, turn, turn_began,"
        " (SELECT name FROM seat JOIN member m ON m.id = member"
        "  WHERE game = g.id AND seat = g.on_turn) AS on_turn,"
        " (SELECT json_group_array(name) FROM (SELECT name FROM seat"
        "  JOIN member m ON m.id = member WHERE game = g.id ORDER BY seat)) AS players_json"
        " FROM game g WHERE ending IS NULL AND (NOT ?1 OR EXISTS"
        " (SELECT 1 FROM seat WHERE game = g.id AND member = ?1 AND NOT gone))"
        " ORDER BY turn_began, id LIMIT ?2",
        DB_INT(member), DB_INT(most));
}

int db_roster_count(Db *db)
{
    return (int)db_int(db, "SELECT count(*)" PEOPLE);
}
