#include "db/archive.h"

#include "db/sql.h"

void db_tag_add(Db *db, const char *tag, ResultOrder order)
{
    db_run(db, "INSERT OR IGNORE INTO archive_tag (tag, ended, result) VALUES (?, ?, ?)",
           DB_TEXT(tag), DB_INT(order.ended), DB_INT(order.result));
}

void db_tag_remove(Db *db, const char *tag, ResultOrder order)
{
    db_run(db, "DELETE FROM archive_tag WHERE tag = ? AND ended = ? AND result = ?", DB_TEXT(tag),
           DB_INT(order.ended), DB_INT(order.result));
}

void db_tags(Db *db, void (*visit)(const char *tag, ResultOrder, void *), void *data)
{
    g_auto(DbCursor) row = db_select(db, "SELECT tag, ended, result FROM archive_tag ORDER BY tag");
    while (db_next(&row)) {
        const char *tag = db_take_text(&row);
        ResultOrder order = {db_take_int(&row)};
        order.result = db_take_int(&row);
        visit(tag, order, data);
    }
}

ResultOrder db_tag_seek(Db *db, const char *tag, ResultOrder order)
{
    g_auto(DbCursor) row = db_select(db,
                                     "SELECT ended, result FROM archive_tag"
                                     " WHERE tag = ? AND (ended, result) <= (?, ?)"
                                     " ORDER BY ended DESC, result DESC LIMIT 1",
                                     DB_TEXT(tag), DB_INT(order.ended), DB_INT(order.result));
    ResultOrder found = {0};
    if (db_next(&row)) {
        found.ended = db_take_int(&row);
        found.result = db_take_int(&row);
    }
    return found;
}

void db_feat_add(Db *db, ResultOrder order, const char *kind, const Feat *feat)
{
    db_run(db,
           "INSERT INTO archive_feat (result, name, kind, value, member, event, ended)"
           " VALUES (?, ?, ?, ?, ?, ?, ?)",
           DB_INT(order.result), DB_TEXT(feat->name), DB_TEXT(kind), DB_INT(feat->value),
           DB_OPTIONAL(feat->member), DB_OPTIONAL(feat->event), DB_INT(order.ended));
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

ImportedGame *db_imported_game(Db *db, Id game)
{
    g_auto(DbCursor) row = db_select(
        db, "SELECT record, club, contest, contest_name FROM imported_game WHERE game = ?",
        DB_INT(game));
    if (!db_next(&row))
        return NULL;
    ImportedGame *imported = g_new(ImportedGame, 1);
    imported->record = g_strdup(db_take_text(&row));
    imported->club = g_strdup(db_take_text(&row));
    imported->contest = g_strdup(db_take_text(&row));
    imported->contest_name = g_strdup(db_take_text(&row));
    return imported;
}

void imported_game_free(ImportedGame *imported)
{
    g_free(imported->record);
    g_free(imported->club);
    g_free(imported->contest);
    g_free(imported->contest_name);
    g_free(imported);
}

void db_imported_game_add(Db *db, Id game, const char *record, const char *club,
                          const char *contest, const char *contest_name)
{
    db_run(db,
           "INSERT INTO imported_game (game, record, club, contest, contest_name)"
           " VALUES (?, ?, ?, ?, ?)",
           DB_INT(game), DB_TEXT(record), DB_TEXT(club), DB_TEXT(contest), DB_TEXT(contest_name));
}

GArray *db_games_with_seed(Db *db, const char *seed)
{
    return db_ids(db,
                  "SELECT id FROM game WHERE substr(seed, 1, 8) = substr(?1, 1, 8) AND seed = ?1"
                  " AND ending IS NOT NULL",
                  DB_TEXT(seed));
}
