#include "db/personal_data.h"

#include <stdlib.h>
#include <string.h>

#include "db/connection.h"
#include "db/member.h"
#include "db/sql.h"

#define ISO(column) " strftime('%Y-%m-%dT%H:%M:%SZ', " column ", 'unixepoch') AS " column

static const struct {
    const char *subject, *sql;
} LISTS[] = {
    {"games", "SELECT game AS id FROM seat WHERE member = ? ORDER BY game"},
    {"results",
     "SELECT id, game, origin, kind, ending, score, place," ISO(
         "ended") " FROM result_seat JOIN result USING (ended) WHERE id = result AND member = ? ORDER BY id"},
    {"ratings", "SELECT result, kind, rating, deviation," ISO(
                    "ended") " FROM rating WHERE member = ? ORDER BY ended, result"},
    {"chat", "SELECT game, text," ISO("at") " FROM chat WHERE member = ? ORDER BY id"},
    {"feedback",
     "SELECT game, q.text AS question, f.text AS answer," ISO(
         "at") " FROM feedback f JOIN feedback_question q USING (game) WHERE member = ? ORDER BY game"},
    {"notes", "SELECT game, text FROM game_note WHERE member = ? ORDER BY game"},
    {"leave",
     "SELECT days," ISO("begins") "," ISO("ends") " FROM leave WHERE member = ? ORDER BY id"},
    {"invitations",
     "SELECT id, kind, answer, outcome," ISO(
         "created") " FROM guest JOIN invitation ON id = invitation WHERE member = ? ORDER BY id"},
    {"ladders", "SELECT ladder, kind," ISO("at") " FROM ladder_step WHERE member = ? ORDER BY id"},
    {"tournaments",
     "SELECT tournament AS id, name FROM entrant JOIN tournament t ON t.id = tournament WHERE member = ? ORDER BY t.id"},
    {"decisions",
     "SELECT d.kind AS decision, nullif(ladder, 0) AS ladder, nullif(e.kind, '') AS kind, was, now," ISO(
         "at") " FROM decision_effect e JOIN decision d ON d.id = e.decision WHERE e.member = ? ORDER BY d.id"},
    {"score_sheets",
     "SELECT id, kind, rules, options, moves FROM score_sheet WHERE keeper = ?1"
     " OR id IN (SELECT sheet FROM score_sheet_seat WHERE member = ?1) ORDER BY id"},
    {"credentials", "SELECT kind, label," ISO("created") "," ISO(
                        "expires") " FROM credential WHERE member = ? ORDER BY id"},
    {"request_keys", "SELECT" ISO("created") " FROM request_key WHERE member = ? ORDER BY 1"},
    {"mail_settings", "SELECT habit, receipts, confirm, offers FROM mail_habit WHERE member = ?"},
    {"mail_sent",
     "SELECT kind, game, sent_to, state," ISO("created") " FROM mail WHERE member = ? ORDER BY id"},
    {"mail_received",
     "SELECT sender, outcome," ISO("received") " FROM inbound WHERE member = ? ORDER BY id"},
    {"former_names", "SELECT fingerprint FROM former_name WHERE member = ? ORDER BY fingerprint"},
    {"journal", "SELECT deed ->> 'say' AS deed, game, reason," ISO(
                    "at") " FROM journal WHERE member = ? ORDER BY id"},
};

json_t *db_personal(Db *db, Id member)
{
    json_t *data =
        json_pack("{s:o?}", "member",
                  db_row(db,
                         "SELECT name, email, language, timezone, organiser," ISO("joined") "," ISO(
                             "signed_in") "," ISO("moved") " FROM member WHERE id = ?",
                         DB_INT(member)));
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        json_object_set_new(data, LISTS[i].subject, db_rows(db, LISTS[i].sql, DB_INT(member)));
    return data;
}

#define THEIR_GAMES "(SELECT game FROM seat WHERE member = ?1)"

void db_erase_belongings(Db *db, Id member)
{
    db_run(db, "DELETE FROM chat WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM decision_effect WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM feedback WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM game_note WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM credential WHERE member = ?", DB_INT(member));
    db_run(db,
           "UPDATE member SET signed_in = NULL, joined = 0, wrong_codes = 0,"
           " wrong_codes_since = 0 WHERE id = ?",
           DB_INT(member));
}

typedef struct {
    const char *name, *alias;
    GRegex *anywhere, *nearby;
} Mentions;

static char *without_mentions(const Mentions *mentions, const char *text, bool nearby)
{
    char *rewritten = g_regex_replace_literal(nearby ? mentions->nearby : mentions->anywhere, text,
                                              -1, 0, mentions->alias, 0, NULL);
    return rewritten ? rewritten : g_strdup(text);
}

static void rewrite_strings(const Mentions *mentions, json_t *value, bool nearby)
{
    const char *key = NULL, *text = json_string_value(value);
    json_t *inner = NULL;
    if (text) {
        g_autofree char *rewritten = without_mentions(mentions, text, nearby);
        json_string_set(value, g_str_equal(text, mentions->name) ? mentions->alias : rewritten);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        rewrite_strings(mentions, json_array_get(value, i), nearby);
    json_object_foreach(value, key, inner)
        if (!g_str_equal(key, "say"))
            rewrite_strings(mentions, inner, nearby);
}

/* unname(text, whether it is about them) */
static void unname(sqlite3_context *call, int count, sqlite3_value **values)
{
    const char *text = (const char *)sqlite3_value_text(values[0]);
    if (text)
        sqlite3_result_text(
            call, without_mentions(sqlite3_user_data(call), text, sqlite3_value_int(values[1])), -1,
            g_free);
}

static void unname_json(sqlite3_context *call, int count, sqlite3_value **values)
{
    const char *text = (const char *)sqlite3_value_text(values[0]);
    json_auto_t *before = text ? json_loads(text, 0, NULL) : NULL, *after = json_deep_copy(before);
    rewrite_strings(sqlite3_user_data(call), after, sqlite3_value_int(values[1]));
    if (!before || json_equal(before, after))
        sqlite3_result_value(call, values[0]);
    else
        sqlite3_result_text(call, json_dumps(after, JSON_COMPACT), -1, g_free);
}

/* With NULL, it takes the functions away again. */
static void lend_functions(Db *db, Mentions *mentions)
{
    if (sqlite3_create_function(db->handle, "unname", 2, SQLITE_UTF8, mentions,
                                mentions ? unname : NULL, NULL, NULL) ||
        sqlite3_create_function(db->handle, "unname_json", 2, SQLITE_UTF8, mentions,
                                mentions ? unname_json : NULL, NULL, NULL))
        db_fail(db);
}

static GRegex *mention_pattern(const Member *member, bool nearby)
{
    g_autofree char *name = g_regex_escape_string(member->name, -1);
    g_autofree char *address = g_regex_escape_string(member->email, -1);
    g_autoptr(GString) pattern = g_string_new("(?<!\\w)(?:(?!)");
    if (*address)
        g_string_append_printf(pattern, "|(?i:%s)", address);
    if (strchr(name, ' '))
        g_string_append_printf(pattern, "|(?i:%s)", name);
    else if (nearby)
        g_string_append_printf(pattern, "|%s|(?=\\p{Lu})(?i:%s)", name, name);
    return g_regex_new(g_string_append(pattern, ")(?!\\w)")->str, 0, 0, NULL);
}

#define REWRITE(table, column, function, nearby)                                                   \
    "UPDATE " table " SET " column " = " function "(" column ", " nearby ")"                       \
    " WHERE " column " != " function "(" column ", " nearby ")"

static void erase_kept_replies(Db *db, const Member *member)
{
    db_run(db,
           "DELETE FROM inbound_message WHERE instr(message, CAST(?2 AS BLOB))"
           " OR ?3 != '' AND instr(message, CAST(?3 AS BLOB)) OR inbound IN (SELECT id FROM inbound"
           "  WHERE member IN (SELECT member FROM seat WHERE game IN " THEIR_GAMES "))",
           DB_INT(member->id), DB_TEXT(member->name), DB_TEXT(member->email));
}

void db_erase_mentions(Db *db, Id id, const char *alias)
{
    static const char *const REWRITES[] = {
        REWRITE("chat", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("game_note", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("feedback", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("feedback_question", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("journal", "reason", "unname",
                "member = ?1 OR organiser = ?1 OR game IN " THEIR_GAMES),
        REWRITE("mail", "data", "unname_json",
                "game IN " THEIR_GAMES
                " OR kind IN ('table-result', 'table-answer', 'tournament-end')"),
    };
    g_autoptr(Member) member = db_member(db, id);
    if (!member)
        return;
    g_autoptr(GRegex) anywhere = mention_pattern(member, false),
                      nearby = mention_pattern(member, true);
    Mentions mentions = {member->name, alias, anywhere, nearby};
    lend_functions(db, &mentions);
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++)
        db_run(db, REWRITES[i], DB_INT(id));
    lend_functions(db, NULL);
    erase_kept_replies(db, member);
}

void db_erase_mail_keys(Db *db, Id member)
{
    db_run(
        db,
        "UPDATE mail SET state = 'dropped', link_secret = NULL WHERE member = ?"
        " AND state IN ('owed', 'held') AND kind IN ('turn', 'sign-in', 'welcome', 'address-confirm')",
        DB_INT(member));
    db_run(db,
           "UPDATE mail SET token = 'ended-' || hex(randomblob(16)), link_hash = ''"
           " WHERE member = ? AND state NOT IN ('owed', 'held') AND NOT EXISTS"
           " (SELECT 1 FROM mail whole WHERE whole.id = mail.digest AND whole.state = 'owed')",
           DB_INT(member));
}

bool db_mail_exists(Db *db, Id mail)
{
    return db_int(db, "SELECT 1 FROM mail WHERE id = ?", DB_INT(mail));
}

void db_erase_one_mail(Db *db, Id mail)
{
    db_run(db, "DELETE FROM mail WHERE id = ?", DB_INT(mail));
}

bool db_erase_log(Db *db)
{
    /* Writers wait for as long as this does. */
    db_run_script(db, "PRAGMA busy_timeout = 100");
    return !db_int(db, "PRAGMA wal_checkpoint(TRUNCATE)") && !db_failure(db);
}
