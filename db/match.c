#include "db/match.h"

#include "db/sql.h"

Match *db_match(Db *db, Id id)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT kind, clock, options, length, on_points, given_up_by, ended,"
                  " first, a.name, second, b.name"
                  " FROM game_match m JOIN member a ON a.id = first JOIN member b ON b.id = second"
                  " WHERE m.id = ?",
                  DB_INT(id));
    if (!db_next(&row))
        return NULL;
    Match *match = g_new0(Match, 1);
    match->id = id;
    match->terms = db_take_terms(&row);
    match->length = (int)db_take_int(&row);
    match->on_points = db_take_int(&row);
    match->given_up_by = db_take_int(&row);
    match->ended = db_take_int(&row);
    for (int i = 0; i < 2; i++) {
        match->member[i] = db_take_int(&row);
        match->name[i] = g_strdup(db_take_text(&row));
    }
    match->games = db_match_games(db, id);
    return match;
}

void match_free(Match *match)
{
    game_terms_clear(&match->terms);
    g_free(match->name[0]);
    g_free(match->name[1]);
    g_array_unref(match->games);
    g_free(match);
}

GArray *db_matches_running(Db *db, Id member)
{
    return db_ids(db,
                  "SELECT id FROM game_match WHERE (first = ?1 OR second = ?1) AND ended IS NULL"
                  " ORDER BY id",
                  DB_INT(member));
}

Id db_match_add(Db *db, const GameTerms *terms, int length, bool on_points, const Id members[2],
                Time now)
{
    return db_insert(db,
                     "INSERT INTO game_match (kind, options, clock, length, first, second, started,"
                     " on_points) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     DB_TEXT(terms->kind), DB_JSON(terms->options), DB_TEXT(terms->clock),
                     DB_INT(length), DB_INT(members[0]), DB_INT(members[1]), DB_INT(now),
                     DB_INT(on_points));
}

void db_match_give_up(Db *db, Id id, Id member)
{
    db_run(db, "UPDATE game_match SET given_up_by = ? WHERE id = ?", DB_INT(member), DB_INT(id));
}

void db_match_end(Db *db, Id id, Time now)
{
    db_run(db, "UPDATE game_match SET ended = ? WHERE id = ?", DB_INT(now), DB_INT(id));
}
