#include "db/request_key.h"

#include "db/sql.h"

void keyed_request_free(KeyedRequest *keyed)
{
    g_free(keyed->request);
    g_free(keyed->outcome);
    g_free(keyed->answer);
    g_free(keyed);
}

KeyedRequest *db_request_key(Db *db, const char *hash, Time since)
{
    g_auto(DbCursor) row = db_select(
        db, "SELECT request, made, outcome, answer FROM request_key WHERE hash = ? AND created > ?",
        DB_TEXT(hash), DB_INT(since));
    if (!db_next(&row))
        return NULL;
    KeyedRequest *keyed = g_new(KeyedRequest, 1);
    keyed->request = g_strdup(db_take_text(&row));
    keyed->made = db_take_int(&row);
    keyed->outcome = g_strdup(db_take_text(&row));
    keyed->answer = g_strdup(db_take_text(&row));
    return keyed;
}

void db_request_key_add(Db *db, const char *hash, Id member, const KeyedRequest *keyed, Time now)
{
    db_run(db,
           "INSERT OR REPLACE INTO request_key (hash, member, request, made, outcome, created)"
           " SELECT ?1, ?2, ?3, ?4, ?5, ?6"
           " WHERE NOT EXISTS (SELECT 1 FROM member WHERE id = ?2 AND standing = 'erased')",
           DB_TEXT(hash), DB_OPTIONAL(member), DB_TEXT(keyed->request), DB_INT(keyed->made),
           DB_TEXT(keyed->outcome), DB_INT(now));
}

void db_request_key_answer(Db *db, const char *hash, const char *answer)
{
    db_run(db,
           "UPDATE request_key SET answer = ?"
           " WHERE hash = ? AND answer IS NULL AND outcome IS NOT NULL",
           DB_TEXT(answer), DB_TEXT(hash));
}

Time db_request_keys_prune(Db *db, Time until, int most)
{
    db_run(db,
           "DELETE FROM request_key"
           " WHERE rowid IN (SELECT rowid FROM request_key WHERE created <= ? LIMIT ?)",
           DB_INT(until), DB_INT(most));
    return db_int(db, "SELECT min(created) FROM request_key");
}

void db_request_keys_erase(Db *db, Id member)
{
    db_run(db, "DELETE FROM request_key WHERE member = ? OR member IS NULL", DB_INT(member));
    db_run(db, "UPDATE request_key SET outcome = NULL, answer = NULL");
}
