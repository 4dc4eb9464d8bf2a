#include "db/archive.h"

#include "db/sql.h"

void db_tag_add(Db *db, const char *tag, Shelf shelf)
{
    db_run(db, "INSERT OR IGNORE INTO archive_tag (tag, ended, result) VALUES (?, ?, ?)",
           DB_TEXT(tag), DB_INT(shelf.ended), DB_INT(shelf.result));
}

void db_tag_remove(Db *db, const char *tag, Shelf shelf)
{
    db_run(db, "DELETE FROM archive_tag WHERE tag = ? AND ended = ? AND result = ?", DB_TEXT(tag),
           DB_INT(shelf.ended), DB_INT(shelf.result));
}

void db_tags(Db *db, void (*visit)(const char *tag, Shelf, void *), void *data)
{
    g_auto(DbCursor) row = db_select(db, "SELECT tag, ended, result FROM archive_tag ORDER BY tag");
    while (db_next(&row)) {
        const char *tag = db_take_text(&row);
        Shelf shelf = {db_take_int(&row)};
        shelf.result = db_take_int(&row);
        visit(tag, shelf, data);
    }
}

Shelf db_tag_seek(Db *db, const char *tag, Shelf shelf)
{
    g_auto(DbCursor) row = db_select(db,
                                     "SELECT ended, result FROM archive_tag"
                                     " WHERE tag = ? AND (ended, result) <= (?, ?)"
                                     " ORDER BY ended DESC, result DESC LIMIT 1",
                                     DB_TEXT(tag), DB_INT(shelf.ended), DB_INT(shelf.result));
    Shelf found = {0};
    if (db_next(&row)) {
        found.ended = db_take_int(&row);
        found.result = db_take_int(&row);
    }
    return found;
}

void db_feat_add(Db *db, Shelf shelf, const char *kind, const Feat *feat)
{
    db_run(db,
           "INSERT INTO archive_feat (result, name, kind, value, member, event, ended)"
           " VALUES (?, ?, ?, ?, ?, ?, ?)",
           DB_INT(shelf.result), DB_TEXT(feat->name), DB_TEXT(kind), DB_INT(feat->value),
           DB_OPTIONAL(feat->member), DB_OPTIONAL(feat->event), DB_INT(shelf.ended));
}

void db_feats_remove(Db *db, Id result)
{
    db_run(db, "DELETE FROM archive_feat WHERE result = ?", DB_INT(result));
}

char *db_feat_name_after(Db *db, const char *kind, const char *after)
{
    return db_text(db, "SELECT min(name) FROM archive_feat WHERE kind = ? AND name > ?",
                   DB_TEXT(kind), DB_TEXT(after));
}

json_t *db_feat_best(Db *db, const char *kind, const char *name)
{
    return db_row(
        db,
        "SELECT value, event, result, (SELECT name FROM member WHERE id = member) AS holder"
        " FROM archive_feat WHERE kind = ? AND name = ?"
        " ORDER BY value DESC, ended LIMIT 1",
        DB_TEXT(kind), DB_TEXT(name));
}

json_t *db_archive_players(Db *db)
{
    return db_rows(db, "SELECT id, name FROM member"
                       " WHERE EXISTS (SELECT 1 FROM result_seat WHERE member = member.id)"
                       " ORDER BY name_key");
}

json_t *db_archive_ladders(Db *db)
{
    return db_rows(db, "SELECT id, name FROM ladder ORDER BY id DESC");
}

json_t *db_archive_tournaments(Db *db)
{
    return db_rows(db, "SELECT id, name FROM tournament ORDER BY id DESC LIMIT 200");
}

char *db_contest_name(Db *db, const char *contest, Id id)
{
    return db_text(db,
                   "SELECT name FROM ladder WHERE ?1 = 'ladder' AND id = ?2 UNION ALL"
                   " SELECT name FROM tournament WHERE ?1 = 'tournament' AND id = ?2",
                   DB_TEXT(contest), DB_INT(id));
}

json_t *db_imported_game(Db *db, Id game)
{
    return db_row(db,
                  "SELECT record, club, contest, contest_name FROM imported_game WHERE game = ?",
                  DB_INT(game));
}

void db_imported_game_add(Db *db, Id game, const char *record, const char *club,
                          const char *contest, const char *contest_name)
{
    db_run(db,
           "INSERT INTO imported_game (game, record, club, contest, contest_name)"
           " VALUES (?, ?, ?, ?, ?)",
           DB_INT(game), DB_TEXT(record), DB_TEXT(club), DB_TEXT(contest), DB_TEXT(contest_name));
}

json_t *db_games_with_seed(Db *db, const char *seed)
{
    return db_rows(db,
                   "SELECT id FROM game WHERE substr(seed, 1, 8) = substr(?1, 1, 8) AND seed = ?1"
                   " AND ending IS NOT NULL",
                   DB_TEXT(seed));
}
