/* Mail that is queued or was sent. db/migrations/001/40-mail.sql explains the fields. */
#pragma once

#include "db/db.h"

typedef enum {
    MAIL_QUEUED,
    MAIL_SENT,
    MAIL_DROPPED,
    MAIL_FAILED,
    MAIL_HELD,
    MAIL_ENCLOSED
} MailState;

/* Bulk mail is an announcement, a monthly mail or the question who is coming. It goes after all
 * other mail. */
typedef enum { URGENCY_BULK = -1, URGENCY_NONE, URGENCY_ANSWER, URGENCY_ALWAYS } Urgency;

typedef struct {
    Id id, member;
    char *token, *link_secret, *link_hash, *kind, *address, *sent_to;
    Id game, invitation;
    int turn, events;
    bool expires;
    Urgency urgency;
    json_t *data, *answers;
    Time created;
    MailState state;
    int tries, refusals;
    Id digest;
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

/* For SQL whose ?1 is the time. No wait is as long as seven hours, so a mail that is due later than
 * that was stored before the system clock went back. */
#define MAIL_IS_DUE "state = 'owed' AND (due <= ?1 OR due - 7 * 3600 > ?1)"

/* [{id}], the most urgent first, and then the longest due. */
json_t *db_mail_due(Db *db, Time now, int most);

/* Records a try. `due` is when to try again or, unless it is still queued, now. `to` may be NULL.
 */
void db_mail_tried(Db *db, Id id, MailState state, Time due, const char *to, const char *trouble);

/* Records a refusal or a bounce, after which it is queued again at `due`. */
void db_mail_refused(Db *db, Id id, Time due, const char *to, const char *trouble);

/* Marks it as delayed by the club, ever since it was made, and ends that. The end returns whether
 * there was such a mark. See db/migrations/002/42-refusals.sql. */
void db_mail_delay(Db *db, Id id, Time now);
bool db_mail_delay_end(Db *db, Id id, Time now);

/* The mail came back, and is tried again at `next_try`. Call it before db_mail_refused. */
void db_mail_bounced(Db *db, Id id, Time now, Time next_try);

void db_mail_set_link(Db *db, Id id, const char *link_secret, const char *link_hash);

/* Queues it as if it were new. */
void db_mail_renew(Db *db, Id id, Time now);

/* How many answers that count as `sort` the member was sent about `game` (or 0, about none),
 * counting those that show it after at least `events` events and were made after `since`, up to
 * `until`. */
int db_mail_answers(Db *db, Id member, Id game, const char *sort, int events, Time since,
                    Time until);

/* Adds `answered` to its data. Returns when it was made, or 0 if it had that already. */
Time db_mail_mark_answered(Db *db, Id id);

/* [{id, kind}] of what waits for a member's digest, oldest first. */
json_t *db_mail_held(Db *db, Id member);

/* [{id}] of what is part of a digest, the turns first. */
json_t *db_mail_enclosed(Db *db, Id digest);

void db_mail_enclose(Db *db, Id id, Id digest);

/* Makes what waits for a member's digest queued, or drops it. Turn mails are always dropped, since
 * the caller makes new ones. */
void db_mail_release(Db *db, Id member, MailState state, Time now);
