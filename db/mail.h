/* Mail that is owed or was sent. db/migrations/001/40-mail.sql explains the fields. */
#pragma once

#include "db/db.h"

typedef enum {
    MAIL_OWED,
    MAIL_SENT,
    MAIL_DROPPED,
    MAIL_FAILED,
    MAIL_HELD,
    MAIL_ENCLOSED
} MailState;

typedef enum { URGENCY_NONE, URGENCY_ANSWER, URGENCY_ALWAYS } Urgency;

typedef struct {
    Id id, member;
    char *token, *link_secret, *link_hash, *kind, *address, *sent_to;
    Id game, invitation;
    int turn, events;
    bool perishable;
    Urgency urgency;
    json_t *data, *answers;
    Time created;
    MailState state;
    int tries;
} Mail;

Mail *db_mail(Db *db, Id id);
Mail *db_mail_with_token(Db *db, const char *token);
void mail_free(Mail *mail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mail, mail_free)

static inline bool mail_is(const Mail *mail, const char *kind)
{
    return g_str_equal(mail->kind, kind);
}

Id db_mail_add(Db *db, const Mail *mail);

/* [{id}], the most urgent first, and then the longest due. */
json_t *db_mail_due(Db *db, Time now, int most);

/* Records a try. `due` is when to try again or, unless it is still owed, now. `to` may be NULL. */
void db_mail_tried(Db *db, Id id, MailState state, Time due, const char *to, const char *trouble);

/* Owes it as if it were new. */
void db_mail_renew(Db *db, Id id, const char *link_secret, const char *link_hash, Time now);

/* How many answers that count as `sort` the member was owed about `game` (or 0, about none),
 * counting those that show it after at least `events` events and were made after `since`, up to
 * `until`. */
int db_mail_answers(Db *db, Id member, Id game, const char *sort, int events, Time since,
                    Time until);

/* [{id, kind}] of what waits for a member's digest, oldest first. */
json_t *db_mail_held(Db *db, Id member);

/* [{id}] of what is part of a digest, the turns first. */
json_t *db_mail_enclosed(Db *db, Id digest);

void db_mail_enclose(Db *db, Id id, Id digest);

/* Makes what waits for a member's digest owed, or drops it. Turn mails are always dropped, since
 * the caller makes new ones. */
void db_mail_release(Db *db, Id member, MailState state, Time now);
