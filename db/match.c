#include "db/match.h"

#include "db/head_to_head.h"
#include "db/sql.h"

json_t *db_match(Db *db, Id id)
{
    json_t *match = db_row(db,
                           "SELECT m.id, kind, options AS options_json, clock, length, first,"
                           " a.name AS first_name, second, b.name AS second_name, given_up_by,"
                           " started, ended FROM game_match m JOIN member a ON a.id = first"
                           " JOIN member b ON b.id = second WHERE m.id = ?",
                           DB_INT(id));
    if (match)
        json_object_set_new(match, "games",
                            db_rows(db,
                                    "SELECT " HEAD_TO_HEAD_COLUMNS " FROM game g" HEAD_TO_HEAD_SEATS
                                    " WHERE contest = 'match' AND contest_id = ? ORDER BY g.id",
                                    DB_INT(id)));
    return match;
}

json_t *db_matches_running(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT id FROM game_match WHERE (first = ?1 OR second = ?1) AND ended IS NULL"
                   " ORDER BY id",
                   DB_INT(member));
}

Id db_match_add(Db *db, const char *kind, const json_t *options, const char *clock, int length,
                const Id members[2], Time now)
{
    return db_insert(db,
                     "INSERT INTO game_match (kind, options, clock, length, first, second, started)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?)",
                     DB_TEXT(kind), DB_JSON(options), DB_TEXT(clock), DB_INT(length),
                     DB_INT(members[0]), DB_INT(members[1]), DB_INT(now));
}

void db_match_give_up(Db *db, Id id, Id member)
{
    db_run(db, "UPDATE game_match SET given_up_by = ? WHERE id = ?", DB_INT(member), DB_INT(id));
}

void db_match_end(Db *db, Id id, Time now)
{
    db_run(db, "UPDATE game_match SET ended = ? WHERE id = ?", DB_INT(now), DB_INT(id));
}
