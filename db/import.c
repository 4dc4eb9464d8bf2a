#include "db/import.h"

#include <string.h>

#include "db/member.h"
#include "db/sql.h"
#include "engine/name.h"

static const char *const SUBJECTS[] = {"results", "members"};

Id db_import_add(Db *db, ImportSubject subject, Time now)
{
    return db_insert(db, "INSERT INTO import (subject, at, added) VALUES (?, ?, 0)",
                     DB_TEXT(SUBJECTS[subject]), DB_INT(now));
}

static void count_added(Db *db, Id import)
{
    db_run(db, "UPDATE import SET added = added + 1 WHERE id = ?", DB_INT(import));
}

void db_import_add_result(Db *db, Id import, Id result)
{
    db_run(db, "INSERT INTO import_result (result, import) VALUES (?, ?)", DB_INT(result),
           DB_INT(import));
    count_added(db, import);
}

void db_import_add_member(Db *db, Id import, Id member, bool was_past)
{
    db_run(db, "INSERT INTO import_member (import, member, was_past) VALUES (?, ?, ?)",
           DB_INT(import), DB_INT(member), DB_INT(was_past));
    count_added(db, import);
}

#define SELECT_IMPORT "SELECT id, subject, at, added, undone FROM import"

json_t *db_import(Db *db, Id import)
{
    return db_row(db, SELECT_IMPORT " WHERE id = ?", DB_INT(import));
}

json_t *db_imports(Db *db, ImportSubject subject, int most)
{
    return db_rows(db, SELECT_IMPORT " WHERE subject = ? ORDER BY id DESC LIMIT ?",
                   DB_TEXT(SUBJECTS[subject]), DB_INT(most));
}

#define ITS_RESULTS "(SELECT result FROM import_result WHERE import = ?1)"

GArray *db_import_results(Db *db, Id import)
{
    return db_ids(db, "SELECT result FROM import_result WHERE import = ? ORDER BY result",
                  DB_INT(import));
}

json_t *db_import_members(Db *db, Id import)
{
    return db_rows(db,
                   "SELECT id, name, was_past FROM import_member JOIN member ON id = member"
                   " WHERE import = ? ORDER BY name_key",
                   DB_INT(import));
}

/* Someone who was a member for a while may be named in other tables, and stays. */
json_t *db_import_only_players(Db *db, Id import)
{
    return db_rows(db,
                   "SELECT id, name FROM member m WHERE standing = 'past'"
                   " AND id IN (SELECT member FROM result_seat WHERE result IN " ITS_RESULTS ")"
                   " AND NOT EXISTS (SELECT 1 FROM result_seat LEFT JOIN import_result"
                   "  USING (result) WHERE member = m.id AND import IS NOT ?1)"
                   " AND NOT EXISTS (SELECT 1 FROM import_member WHERE member = m.id)"
                   " ORDER BY name_key",
                   DB_INT(import));
}

#define RULING_ON_ITS_RESULTS                                                                      \
    "deed ->> 'say' GLOB 'result.deed.*' AND deed ->> 'result' IN " ITS_RESULTS

int db_import_corrected(Db *db, Id import)
{
    return (int)db_int(
        db, "SELECT count(DISTINCT deed ->> 'result') FROM journal WHERE " RULING_ON_ITS_RESULTS,
        DB_INT(import));
}

#define LISTED "(SELECT value ->> 'id' FROM json_each(?))"

/* Each step is one statement for all rows. Within a savepoint, a statement for each row takes
 * longer with every page that has changed. */
void db_import_remove_results(Db *db, Id import)
{
    static const char *const RESULT_STEPS[] = {
        "DELETE FROM journal WHERE " RULING_ON_ITS_RESULTS,
        "DELETE FROM rating WHERE result IN " ITS_RESULTS,
        "DELETE FROM archive_feat WHERE result IN " ITS_RESULTS,
        "DELETE FROM result_seat WHERE result IN " ITS_RESULTS,
        "DELETE FROM result WHERE id IN " ITS_RESULTS,
    };
    static const char *const GAME_STEPS[] = {
        "DELETE FROM journal WHERE game IN " LISTED,
        "UPDATE mail SET game = NULL, state = iif(state IN ('owed', 'held', 'failed'), 'dropped',"
        " state) WHERE game IN " LISTED,
        "UPDATE invitation SET rematch_of = NULL WHERE rematch_of IN " LISTED,
        "DELETE FROM feedback WHERE game IN " LISTED,
        "DELETE FROM feedback_question WHERE game IN " LISTED,
        "DELETE FROM chat WHERE game IN " LISTED,
        "DELETE FROM event WHERE game IN " LISTED,
        "DELETE FROM seat WHERE game IN " LISTED,
        "DELETE FROM imported_game WHERE game IN " LISTED,
        "DELETE FROM game WHERE id IN " LISTED,
    };
    static const char *const PLAYER_STEPS[] = {
        "DELETE FROM journal WHERE member IN " LISTED,
        "DELETE FROM mail WHERE member IN " LISTED,
        "DELETE FROM member WHERE id IN " LISTED,
    };
    json_auto_t *players = db_import_only_players(db, import);
    json_auto_t *games = db_rows(
        db, "SELECT game AS id FROM result WHERE game IS NOT NULL AND result.id IN " ITS_RESULTS,
        DB_INT(import));
    for (size_t i = 0; i < G_N_ELEMENTS(RESULT_STEPS); i++)
        db_run(db, RESULT_STEPS[i], DB_INT(import));
    for (size_t i = 0; i < G_N_ELEMENTS(GAME_STEPS); i++)
        db_run(db, GAME_STEPS[i], DB_JSON(games));
    for (size_t i = 0; i < G_N_ELEMENTS(PLAYER_STEPS); i++)
        db_run(db, PLAYER_STEPS[i], DB_JSON(players));
}

void db_import_set_undone(Db *db, Id import, Time now)
{
    db_run(db, "UPDATE import SET undone = ? WHERE id = ?", DB_INT(now), DB_INT(import));
}

/* The key is made at its first use, so this needs a transaction that writes. */
char *db_fingerprint(Db *db, const char *text)
{
    db_run(db, "INSERT INTO import_key SELECT hex(randomblob(16))"
               " WHERE NOT EXISTS (SELECT 1 FROM import_key)");
    g_autofree char *key = db_text(db, "SELECT key FROM import_key");
    g_autofree char *whole = g_compute_hmac_for_string(
        G_CHECKSUM_SHA256, (const guchar *)(key ? key : ""), key ? strlen(key) : 0, text, -1);
    return g_strndup(whole, 32);
}

GArray *db_line_results(Db *db, const char *fingerprint)
{
    return db_ids(db, "SELECT result FROM import_line WHERE fingerprint = ? ORDER BY result",
                  DB_TEXT(fingerprint));
}

void db_line_add(Db *db, const char *fingerprint, Id result)
{
    db_run(db, "INSERT OR IGNORE INTO import_line (fingerprint, result) VALUES (?, ?)",
           DB_TEXT(fingerprint), DB_INT(result));
}

bool db_result_has_line(Db *db, Id result)
{
    return db_int(db, "SELECT 1 FROM import_line WHERE result = ?", DB_INT(result));
}

static char *fingerprint_of_name(Db *db, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1), *look = name_look(valid);
    return db_fingerprint(db, look);
}

Id db_former_holder(Db *db, const char *name)
{
    g_autofree char *fingerprint = fingerprint_of_name(db, name);
    return db_int(db, "SELECT member FROM former_name WHERE fingerprint = ?", DB_TEXT(fingerprint));
}

void db_former_name_add(Db *db, const char *name, Id member)
{
    g_autofree char *fingerprint = fingerprint_of_name(db, name);
    db_run(db, "INSERT OR REPLACE INTO former_name (fingerprint, member) VALUES (?, ?)",
           DB_TEXT(fingerprint), DB_INT(member));
}

void db_former_names_move(Db *db, Id from, Id into)
{
    g_autoptr(Member) member = db_member(db, from);
    if (member)
        db_former_name_add(db, member->name, into);
    db_run(db, "UPDATE former_name SET member = ? WHERE member = ?", DB_INT(into), DB_INT(from));
}
