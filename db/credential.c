#include "db/credential.h"

#include "db/sql.h"

static const char *const KINDS[] = {"link", "session", "api", "address"};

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

char *db_credential_label(Db *db, CredentialKind kind, const char *hash, Id member, Time now)
{
    return db_text(db,
                   "SELECT label FROM credential"
                   " WHERE hash = ? AND kind = ? AND member = ? AND expires > ?",
                   DB_TEXT(hash), DB_TEXT(KINDS[kind]), DB_INT(member), DB_INT(now));
}

json_t *db_credentials(Db *db, CredentialKind kind, Id member, const char *hash, Time now)
{
    return db_rows(db,
                   "SELECT id, label, created, expires,"
                   " iif(hash = ?, 'true', 'false') AS current_json FROM credential"
                   " WHERE member = ? AND kind = ? AND expires > ? ORDER BY id DESC",
                   DB_TEXT(hash), DB_INT(member), DB_TEXT(KINDS[kind]), DB_INT(now));
}

void db_credentials_remove(Db *db, CredentialKind kind, Id member)
{
    db_run(db, "DELETE FROM credential WHERE member = ? AND kind = ?", DB_INT(member),
           DB_TEXT(KINDS[kind]));
}

void db_credential_revoke(Db *db, Id member, Id id)
{
    db_run(db, "DELETE FROM credential WHERE id = ? AND member = ? AND kind IN ('session', 'api')",
           DB_INT(id), DB_INT(member));
}

void db_credentials_revoke_others(Db *db, Id member, const char *hash)
{
    db_run(db,
           "DELETE FROM credential WHERE member = ? AND hash != ? AND kind IN ('session', 'api')",
           DB_INT(member), DB_TEXT(hash));
}

int db_credentials_since(Db *db, CredentialKind kind, Id member, Time since)
{
    return (int)db_int(db,
                       "SELECT count(*) FROM credential"
                       " WHERE member = ? AND kind = ? AND created > ?",
                       DB_INT(member), DB_TEXT(KINDS[kind]), DB_INT(since));
}

void db_credential_set_code(Db *db, const char *hash, const char *code_hash)
{
    db_run(db, "UPDATE credential SET code_hash = ? WHERE hash = ?", DB_TEXT(code_hash),
           DB_TEXT(hash));
}

bool db_credential_take_code(Db *db, Id member, const char *code_hash, Time since)
{
    Id id = db_int(db,
                   "SELECT id FROM credential"
                   " WHERE member = ? AND kind = 'link' AND code_hash = ? AND created > ?",
                   DB_INT(member), DB_TEXT(code_hash), DB_INT(since));
    db_run(db, "DELETE FROM credential WHERE id = ?", DB_INT(id));
    return id != 0;
}

int db_wrong_codes(Db *db, Id member, Time since)
{
    return (int)db_int(db, "SELECT wrong_codes FROM member WHERE id = ? AND wrong_codes_since > ?",
                       DB_INT(member), DB_INT(since));
}

void db_wrong_code_add(Db *db, Id member, Time since, Time now)
{
    db_run(db,
           "UPDATE member SET wrong_codes = iif(wrong_codes_since > ?2, wrong_codes + 1, 1),"
           " wrong_codes_since = iif(wrong_codes_since > ?2, wrong_codes_since, ?3) WHERE id = ?1",
           DB_INT(member), DB_INT(since), DB_INT(now));
}

void db_credential_void(Db *db, const char *hash)
{
    db_run(db, "UPDATE credential SET hash = 'void-' || id WHERE hash = ?", DB_TEXT(hash));
}
