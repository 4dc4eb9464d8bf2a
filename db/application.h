/* Requests to join. db/migrations/001/10-members.sql explains the fields. */
#pragma once

#include "db/db.h"

enum { JOIN_LINK_LIFE = 2 * DAY };

Id db_application_add(Db *db, const char *email, const char *mailbox, const char *language,
                      const char *hash, Time now);
void db_application_submit(Db *db, Id id, const char *name, const char *note, Time now);
void db_application_decline(Db *db, Id id);

/* Its mail goes too, once no other application has that address. */
void db_application_remove(Db *db, Id id);

/* The one whose link has this hash, if that was mailed after `since` and has not been used. */
Id db_application_asked(Db *db, const char *hash, Time since);

typedef enum { APPLICATION_ASKED, APPLICATION_WAITING } ApplicationState;

int db_applications_count(Db *db, ApplicationState state);
int db_applications_from(Db *db, const char *mailbox);

typedef struct {
    char *name, *email, *language;
} Application;

/* NULL unless it waits for an organiser. */
Application *db_application_waiting(Db *db, Id id);
void application_free(Application *application);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Application, application_free)

/* [{id, name, email, language, note, at}] of all that wait, oldest first. */
json_t *db_applications_waiting(Db *db);

/* The requests from this mailbox. One from the address of a member other than `member` is left out,
 * unless it is in this `name`. */
GArray *db_applications_of(Db *db, const char *mailbox, Id member, const char *name);
