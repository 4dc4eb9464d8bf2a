#include "db/application.h"

#include "db/sql.h"

Id db_application_add(Db *db, const char *email, const char *mailbox, const char *language,
                      const char *hash, Time now)
{
    return db_insert(
        db, "INSERT INTO application (email, mailbox, language, hash, at) VALUES (?, ?, ?, ?, ?)",
        DB_TEXT(email), DB_TEXT(mailbox), DB_TEXT(language), DB_TEXT(hash), DB_INT(now));
}

void db_application_submit(Db *db, Id id, const char *name, const char *note, Time now)
{
    db_run(db, "UPDATE application SET state = 'waiting', name = ?, note = ?, at = ? WHERE id = ?",
           DB_TEXT(name), DB_TEXT(note), DB_INT(now), DB_INT(id));
}

void db_application_decline(Db *db, Id id)
{
    db_run(db, "UPDATE application SET state = 'declined', name = '', note = '' WHERE id = ?",
           DB_INT(id));
}

void db_application_remove(Db *db, Id id)
{
    db_run(db,
           "DELETE FROM mail WHERE game IS NULL AND member IS NULL"
           " AND address = (SELECT email FROM application WHERE id = ?1)"
           " AND address NOT IN (SELECT email FROM application WHERE id != ?1)",
           DB_INT(id));
    db_run(db, "DELETE FROM application WHERE id = ?", DB_INT(id));
}

Id db_application_asked(Db *db, const char *hash, Time since)
{
    return db_int(db, "SELECT id FROM application WHERE hash = ? AND state = 'asked' AND at > ?",
                  DB_TEXT(hash), DB_INT(since));
}

int db_applications_count(Db *db, ApplicationState state)
{
    static const char *const STATES[] = {"asked", "waiting"};
    return (int)db_int(db, "SELECT count(*) FROM application WHERE state = ?",
                       DB_TEXT(STATES[state]));
}

int db_applications_from(Db *db, const char *mailbox)
{
    return (int)db_int(db, "SELECT count(*) FROM application WHERE mailbox = ?", DB_TEXT(mailbox));
}

Application *db_application_waiting(Db *db, Id id)
{
    g_auto(DbCursor) row = db_select(
        db, "SELECT name, email, language FROM application WHERE state = 'waiting' AND id = ?",
        DB_INT(id));
    if (!db_next(&row))
        return NULL;
    Application *application = g_new(Application, 1);
    application->name = g_strdup(db_take_text(&row));
    application->email = g_strdup(db_take_text(&row));
    application->language = g_strdup(db_take_text(&row));
    return application;
}

void application_free(Application *application)
{
    g_free(application->name);
    g_free(application->email);
    g_free(application->language);
    g_free(application);
}

json_t *db_applications_waiting(Db *db)
{
    return db_rows(db, "SELECT id, name, email, language, note, at FROM application"
                       " WHERE state = 'waiting' ORDER BY at, id");
}

GArray *db_applications_of(Db *db, const char *mailbox, Id member, const char *name)
{
    return db_ids(db,
                  "SELECT id FROM application a WHERE mailbox = ?1 AND (name = ?3 COLLATE NOCASE"
                  " OR NOT EXISTS (SELECT 1 FROM member WHERE email = a.email AND id != ?2))",
                  DB_TEXT(mailbox), DB_INT(member), DB_TEXT(name));
}
