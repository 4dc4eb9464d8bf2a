#include "db/credential.h"

#include "db/sql.h"

static const char *const KINDS[] = {"link", "session", "api"};

void db_credential_add(Db *db, CredentialKind kind, const char *hash, Id member, const char *label,
                       Time now, Time expires)
{
    db_run(db, "DELETE FROM credential WHERE expires <= ?", DB_INT(now));
    db_run(db,
           "INSERT INTO credential (hash, kind, member, label, created, expires)"
           " VALUES (?, ?, ?, ?, ?, ?)",
           DB_TEXT(hash), DB_TEXT(KINDS[kind]), DB_INT(member), DB_TEXT(label), DB_INT(now),
           DB_INT(expires));
}

Id db_credential_member(Db *db, CredentialKind kind, const char *hash, Time now)
{
    return db_int(db, "SELECT member FROM credential WHERE hash = ? AND kind = ? AND expires > ?",
                  DB_TEXT(hash), DB_TEXT(KINDS[kind]), DB_INT(now));
}

void db_credential_remove(Db *db, const char *hash)
{
    db_run(db, "DELETE FROM credential WHERE hash = ?", DB_TEXT(hash));
}

int db_credentials_since(Db *db, CredentialKind kind, Id member, Time since)
{
    return (int)db_int(db,
                       "SELECT count(*) FROM credential"
                       " WHERE member = ? AND kind = ? AND created > ?",
                       DB_INT(member), DB_TEXT(KINDS[kind]), DB_INT(since));
}
