#include "db/personal_data.h"

#include <stdlib.h>
#include <string.h>

#include "db/agenda.h"
#include "db/connection.h"
#include "db/earlier_detail.h"
#include "db/member.h"
#include "db/sql.h"
#include "engine/phrase.h"

#define ISO(column) " strftime('%Y-%m-%dT%H:%M:%SZ', " column ", 'unixepoch') AS " column

static const struct {
    const char *subject, *sql;
} LISTS[] = {
    {"earlier_details", "SELECT kind, text FROM earlier_detail WHERE member = ? ORDER BY id"},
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
    {"advance_moves",
     "SELECT game, turn, lines AS lines_json FROM advance WHERE member = ? ORDER BY game"},
    {"leave",
     "SELECT days," ISO("begins") "," ISO("ends") " FROM leave WHERE member = ? ORDER BY id"},
    {"invitations",
     "SELECT id, kind, answer, outcome," ISO(
         "created") " FROM guest JOIN invitation ON id = invitation WHERE member = ? ORDER BY id"},
    {"ladders", "SELECT ladder, kind," ISO("at") " FROM ladder_step WHERE member = ? ORDER BY id"},
    {"tournaments",
     "SELECT tournament AS id, name FROM entrant JOIN tournament t ON t.id = tournament WHERE member = ? ORDER BY t.id"},
    {"boards",
     "SELECT tournament, round, number, iif(first = ?1, 1, 2) AS seat, CASE WHEN absent THEN 'absent'"
     " WHEN second IS NULL THEN 'bye' WHEN forfeit THEN 'forfeit' ELSE 'game' END AS kind, game, result"
     " FROM board WHERE first = ?1 OR second = ?1 ORDER BY id"},
    {"evenings",
     "SELECT id, tournament," ISO(
         "began") " FROM evening_presence JOIN evening ON id = evening WHERE member = ? ORDER BY id"},
    {"decisions",
     "SELECT d.kind AS decision, nullif(ladder, 0) AS ladder, nullif(e.kind, '') AS kind, was, now," ISO(
         "at") " FROM decision_effect e JOIN decision d ON d.id = e.decision WHERE e.member = ? ORDER BY d.id"},
    {"score_sheets",
     "SELECT id, kind, rules, options, moves FROM score_sheet WHERE keeper = ?1"
     " OR id IN (SELECT sheet FROM score_sheet_seat WHERE member = ?1) ORDER BY id"},
    {"credentials", "SELECT kind, label," ISO("created") "," ISO(
                        "expires") " FROM credential WHERE member = ? ORDER BY id"},
    {"request_keys", "SELECT" ISO("created") " FROM request_key WHERE member = ? ORDER BY 1"},
    {"mail_settings",
     "SELECT habit, receipts, confirm, offers, monthly FROM mail_habit WHERE member = ?"},
    {"push_devices",
     "SELECT endpoint," ISO("created") " FROM push_device WHERE member = ? ORDER BY id"},
    {"push_settings", "SELECT mail_after FROM push_preference WHERE member = ?"},
    {"mail_sent",
     "SELECT kind, game, sent_to, state," ISO("created") " FROM mail WHERE member = ? ORDER BY id"},
    {"mail_received",
     "SELECT sender, outcome," ISO("received") " FROM inbound WHERE member = ? ORDER BY id"},
    {"agenda",
     "SELECT title, coming," ISO(
         "starts") " FROM agenda_answer JOIN agenda_item ON id = item WHERE member = ? ORDER BY id"},
    {"published_lists", "SELECT 0 AS listed FROM unlisted WHERE member = ?"},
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
    db_run(db, "DELETE FROM evening_presence WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM feedback WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM advance WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM agenda_answer WHERE member = ?", DB_INT(member));
    db_calendar_secret_set(db, member, NULL);
    db_run(db, "DELETE FROM unlisted WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM game_note WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM credential WHERE member = ?", DB_INT(member));
    db_run(db,
           "UPDATE member SET signed_in = NULL, joined = 0, wrong_codes = 0,"
           " wrong_codes_since = 0 WHERE id = ?",
           DB_INT(member));
}

#define THEIR_RESULTS "FROM result_seat WHERE member = ?1"

void db_erase_reasons(Db *db, Id member)
{
    db_run(db,
           "UPDATE journal SET reason = '' WHERE reason != '' AND (member = ?1"
           " OR game IN " THEIR_GAMES " OR deed ->> 'result' IN (SELECT result " THEIR_RESULTS "))",
           DB_INT(member));
    /* The mail about a result without a game names it only by when it ended. */
    db_run(db,
           "UPDATE mail SET data = json_remove(data, '$.ruling') WHERE data ->> 'ruling' NOT NULL"
           " AND (game IN " THEIR_GAMES " OR game IS NULL AND (member, data ->> 'ended') IN"
           "  (SELECT member, ended FROM result_seat WHERE result IN (SELECT result " THEIR_RESULTS
           ")))",
           DB_INT(member));
}

typedef struct {
    const json_t *details; /* [{kind, text}]: their names and addresses */
    const char *alias;
    GRegex *anywhere, *nearby;
} Mentions;

static char *without_mentions(const Mentions *mentions, const char *text, bool nearby)
{
    char *rewritten = g_regex_replace_literal(nearby ? mentions->nearby : mentions->anywhere, text,
                                              -1, 0, mentions->alias, 0, NULL);
    return rewritten ? rewritten : g_strdup(text);
}

static bool is_their_name(const Mentions *mentions, const char *text)
{
    EACH_ITEM(detail, mentions->details)
        if (g_str_equal(field_text(detail, "kind"), "name") &&
            g_str_equal(field_text(detail, "text"), text))
            return true;
    return false;
}

static void rewrite_strings(const Mentions *mentions, json_t *value, bool nearby)
{
    const char *key = NULL, *text = json_string_value(value);
    json_t *inner = NULL;
    if (text) {
        g_autofree char *rewritten = without_mentions(mentions, text, nearby);
        json_string_set(value, is_their_name(mentions, text) ? mentions->alias : rewritten);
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

static int longest_first(const void *a, const void *b)
{
    return (int)strlen(field_text(*(json_t *const *)b, "text")) -
           (int)strlen(field_text(*(json_t *const *)a, "text"));
}

/* The longest comes first, so that "Eva" doesn't leave the rest of "Eva de Wit". */
static GRegex *mention_pattern(const json_t *details, bool nearby)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    EACH_ITEM(detail, details)
        g_ptr_array_add(sorted, (json_t *)detail);
    g_ptr_array_sort(sorted, longest_first);
    g_autoptr(GString) pattern = g_string_new("(?<!\\w)(?:(?!)");
    for (guint i = 0; i < sorted->len; i++) {
        g_autofree char *text = g_regex_escape_string(field_text(sorted->pdata[i], "text"), -1);
        if (g_str_equal(field_text(sorted->pdata[i], "kind"), "address") || strchr(text, ' '))
            g_string_append_printf(pattern, "|(?i:%s)", text);
        else if (nearby)
            g_string_append_printf(pattern, "|%s|(?=\\p{Lu})(?i:%s)", text, text);
    }
    return g_regex_new(g_string_append(pattern, ")(?!\\w)")->str, 0, 0, NULL);
}

#define REWRITE(table, column, function, nearby)                                                   \
    "UPDATE " table " SET " column " = " function "(" column ", " nearby ")"                       \
    " WHERE " column " != " function "(" column ", " nearby ")"

static void erase_kept_replies(Db *db, Id member, const json_t *details)
{
    db_run(db,
           "DELETE FROM inbound_message WHERE EXISTS"
           " (SELECT 1 FROM json_each(?2) WHERE instr(message, CAST(value ->> 'text' AS BLOB)))"
           " OR inbound IN (SELECT id FROM inbound"
           "  WHERE member IN (SELECT member FROM seat WHERE game IN " THEIR_GAMES "))",
           DB_INT(member), DB_JSON(details));
}

static json_t *all_details(Db *db, const Member *member)
{
    json_t *details = db_earlier_details(db, member->id);
    json_array_append_new(details, json_pack("{s:s, s:s}", "kind", "name", "text", member->name));
    if (*member->email)
        json_array_append_new(details,
                              json_pack("{s:s, s:s}", "kind", "address", "text", member->email));
    return details;
}

void db_erase_mentions(Db *db, Id id, const char *alias)
{
    static const char *const REWRITES[] = {
        REWRITE("chat", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("game_note", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("feedback", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("feedback_question", "text", "unname", "game IN " THEIR_GAMES),
        REWRITE("application", "note", "unname", "?1 = 0"), /* never about them */
        REWRITE("journal", "reason", "unname",
                "member = ?1 OR organiser = ?1 OR game IN " THEIR_GAMES),
        REWRITE(
            "mail", "data", "unname_json",
            "game IN " THEIR_GAMES " OR data ->> 'evening' NOT NULL"
            " OR data ->> '$.call.values.evening' OR data ->> '$.note.evening' OR kind IN ('table-result', 'table-answer', 'tournament-end')"),
    };
    g_autoptr(Member) member = db_member(db, id);
    if (!member)
        return;
    json_auto_t *details = all_details(db, member);
    g_autoptr(GRegex) anywhere = mention_pattern(details, false),
                      nearby = mention_pattern(details, true);
    Mentions mentions = {details, alias, anywhere, nearby};
    lend_functions(db, &mentions);
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++)
        db_run(db, REWRITES[i], DB_INT(id));
    lend_functions(db, NULL);
    erase_kept_replies(db, id, details);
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

static bool vacuum(Db *db, const char *script)
{
    return sqlite3_exec(db->handle, script, NULL, NULL, NULL) == SQLITE_OK;
}

bool db_rewrite(Db *db)
{
    /* The working copy goes to memory only on a machine that has no place for a temporary file. */
    bool done = vacuum(db, "PRAGMA temp_store = FILE; VACUUM");
    db_run_script(db, "PRAGMA temp_store = MEMORY");
    return done || vacuum(db, "VACUUM");
}
