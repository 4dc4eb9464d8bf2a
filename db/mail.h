/* Mail that is owed or was sent. db/migrations/001/40-mail.sql explains the fields. */
#pragma once

#include "db/db.h"

typedef struct {
    Id id, member;
    char *token, *link_secret, *link_hash, *kind;
    Id game, invitation;
    int turn, events;
    bool perishable;
    json_t *data, *answers;
    Time created;
    int tries;
} Mail;

Mail *db_mail(Db *db, Id id);
Mail *db_mail_with_token(Db *db, const char *token);
void mail_free(Mail *mail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mail, mail_free)

Id db_mail_add(Db *db, const Mail *mail);

/* [{id}], the longest due first. */
json_t *db_mail_due(Db *db, Time now, int most);

typedef enum { MAIL_OWED, MAIL_SENT, MAIL_DROPPED, MAIL_FAILED } MailState;

/* Records a try. `due` is when to try again or, unless it is still owed, now. */
void db_mail_tried(Db *db, Id id, MailState state, Time due, const char *trouble);
