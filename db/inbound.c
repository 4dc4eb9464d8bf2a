#include "db/inbound.h"

#include "db/note.h"
#include "db/sql.h"

bool db_inbound_seen(Db *db, const char *identity)
{
    return db_int(db, "SELECT 1 FROM inbound WHERE identity = ?", DB_TEXT(identity));
}

Id db_inbound_add(Db *db, const char *identity, const char *sender, Id member, const char *outcome,
                  Time received)
{
    return db_insert(db,
                     "INSERT INTO inbound (identity, sender, member, outcome, received)"
                     " VALUES (?, ?, ?, ?, ?)",
                     DB_TEXT(identity), DB_TEXT(sender), DB_OPTIONAL(member), DB_TEXT(outcome),
                     DB_INT(received));
}

void db_inbound_keep(Db *db, Id inbound, GBytes *message, gint64 cap)
{
    if (!g_bytes_get_size(message))
        return;
    gint64 total =
        db_int(db, "SELECT max(total) FROM inbound_message") + (gint64)g_bytes_get_size(message);
    db_run(db, "INSERT INTO inbound_message (total, inbound, message) VALUES (?, ?, ?)",
           DB_INT(total), DB_INT(inbound), DB_BYTES(message));
    db_run(db,
           "DELETE FROM inbound_message WHERE total - length(message) < ?1"
           " AND total <= (SELECT min(total) FROM inbound_message WHERE total > ?1)",
           DB_INT(total - cap));
}

json_t *db_inbound_log(Db *db, int most)
{
    return db_rows(db, "SELECT sender, received, outcome FROM inbound ORDER BY id DESC LIMIT ?",
                   DB_INT(most));
}

int db_inbound_prune(Db *db, Time before, int most)
{
    return db_run(db,
                  "DELETE FROM inbound WHERE received < ?"
                  " AND id IN (SELECT id FROM inbound ORDER BY id LIMIT ?)",
                  DB_INT(before), DB_INT(most));
}

char *db_probe_status(Db *db, const char *token)
{
    g_autofree char *name = g_strconcat("probe ", token, NULL);
    return db_note(db, name);
}

void db_probe_set(Db *db, const char *token, const char *status)
{
    g_autofree char *name = g_strconcat("probe ", token, NULL);
    db_note_set(db, name, status);
}

void db_inbound_claim(Db *db, Id member, const char *address)
{
    db_run(db, "UPDATE inbound SET member = ? WHERE member IS NULL AND sender = nullif(?, '')",
           DB_INT(member), DB_TEXT(address));
}
