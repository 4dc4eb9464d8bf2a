#include "db/mail.h"

#include "db/downtime.h"
#include "db/sql.h"

#define SELECT_MAIL                                                                                \
    "SELECT id, member, token, link_secret, link_hash, kind, address, sent_to, game, invitation,"  \
    " turn, events, perishable, urgency, data, answers, created, state, tries, refusals,"          \
    " digest FROM mail"

static const char *const STATES[] = {"owed", "sent", "dropped", "failed", "held", "enclosed"};

static MailState state_named(const char *name)
{
    MailState state = MAIL_ENCLOSED;
    while (state != MAIL_QUEUED && g_strcmp0(STATES[state], name) != 0)
        state--;
    return state;
}

static Mail *first_mail(DbCursor cursor)
{
    g_auto(DbCursor) row = cursor;
    if (!db_next(&row))
        return NULL;
    Mail *mail = g_new0(Mail, 1);
    mail->id = db_take_int(&row);
    mail->member = db_take_int(&row);
    mail->token = g_strdup(db_take_text(&row));
    mail->link_secret = g_strdup(db_take_text(&row));
    mail->link_hash = g_strdup(db_take_text(&row));
    mail->kind = g_strdup(db_take_text(&row));
    mail->address = g_strdup(db_take_text(&row));
    mail->sent_to = g_strdup(db_take_text(&row));
    mail->game = db_take_int(&row);
    mail->invitation = db_take_int(&row);
    mail->turn = (int)db_take_int(&row);
    mail->events = (int)db_take_int(&row);
    mail->expires = db_take_int(&row);
    mail->urgency = (Urgency)db_take_int(&row);
    mail->data = db_take_json(&row);
    mail->answers = db_take_json(&row);
    mail->created = db_take_int(&row);
    mail->state = state_named(db_take_text(&row));
    mail->tries = (int)db_take_int(&row);
    mail->refusals = (int)db_take_int(&row);
    mail->digest = db_take_int(&row);
    return mail;
}

Mail *db_mail(Db *db, Id id)
{
    return first_mail(db_select(db, SELECT_MAIL " WHERE id = ?", DB_INT(id)));
}

Mail *db_mail_with_token(Db *db, const char *token)
{
    return first_mail(db_select(db, SELECT_MAIL " WHERE token = ?", DB_TEXT(token)));
}

void mail_free(Mail *mail)
{
    g_free(mail->token);
    g_free(mail->link_secret);
    g_free(mail->link_hash);
    g_free(mail->kind);
    g_free(mail->address);
    g_free(mail->sent_to);
    json_decref(mail->data);
    json_decref(mail->answers);
    g_free(mail);
}

Id db_mail_add(Db *db, const Mail *mail)
{
    return db_insert(
        db,
        "INSERT INTO mail (member, token, link_secret, link_hash, kind, address, game,"
        " invitation, turn, events, perishable, urgency, data, answers, state,"
        " created, due) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?16, ?16)",
        DB_OPTIONAL(mail->member), DB_TEXT(mail->token), DB_TEXT(mail->link_secret),
        DB_TEXT(mail->link_hash), DB_TEXT(mail->kind), DB_TEXT(mail->address),
        DB_OPTIONAL(mail->game), DB_OPTIONAL(mail->invitation), DB_OPTIONAL(mail->turn),
        DB_INT(mail->events), DB_INT(mail->expires), DB_INT(mail->urgency), DB_JSON(mail->data),
        DB_JSON(mail->answers), DB_TEXT(STATES[mail->state]), DB_INT(mail->created));
}

json_t *db_mail_due(Db *db, Time now, int most)
{
    return db_rows(
        db, "SELECT id FROM mail WHERE " MAIL_IS_DUE " ORDER BY urgency DESC, due, id LIMIT ?",
        DB_INT(now), DB_INT(most));
}

void db_mail_tried(Db *db, Id id, MailState state, Time due, const char *to, const char *trouble)
{
    /* A bounce can be quicker than the record of the sending. */
    db_run(db,
           "UPDATE mail SET state = ?, due = ?, sent_to = coalesce(?, sent_to), trouble = ?,"
           " tries = tries + 1 WHERE id = ? AND state != 'failed'",
           DB_TEXT(STATES[state]), DB_INT(due), DB_TEXT(to), DB_TEXT(trouble), DB_INT(id));
    if (state != MAIL_QUEUED)
        db_run(db, "UPDATE mail SET link_secret = NULL WHERE id = ?1 OR digest = ?1", DB_INT(id));
}

void db_mail_refused(Db *db, Id id, Time due, const char *to, const char *trouble)
{
    db_run(db,
           "UPDATE mail SET state = 'owed', due = ?, sent_to = coalesce(?, sent_to), trouble = ?,"
           " tries = tries + 1, refusals = refusals + 1 WHERE id = ? AND state IN ('owed', 'sent')",
           DB_INT(due), DB_TEXT(to), DB_TEXT(trouble), DB_INT(id));
}

/* A mail that was refused before without being delayed has met a full mailbox until now. */
void db_mail_delay(Db *db, Id id, Time now)
{
    db_run(db,
           "UPDATE mail SET delayed_from = min(?1,"
           " ifnull(delayed_from, iif(refusals, ?1, ifnull(postponed_until, created)))),"
           " delayed_until = ? WHERE id = ?",
           DB_INT(now), DB_INT(STILL_GOING), DB_INT(id));
}

bool db_mail_delay_end(Db *db, Id id, Time now)
{
    return db_run(db, "UPDATE mail SET delayed_until = ? WHERE id = ? AND delayed_until = ?",
                  DB_INT(now), DB_INT(id), DB_INT(STILL_GOING));
}

void db_mail_bounced(Db *db, Id id, Time now, Time next_try)
{
    db_run(db,
           "UPDATE mail SET bouncing_from = min(?1, ifnull(bouncing_from, due)),"
           " bouncing_until = ? WHERE id = ?",
           DB_INT(now), DB_INT(next_try), DB_INT(id));
}

void db_mail_set_link(Db *db, Id id, const char *link_secret, const char *link_hash)
{
    db_run(db, "UPDATE mail SET link_secret = ?, link_hash = ? WHERE id = ?", DB_TEXT(link_secret),
           DB_TEXT(link_hash), DB_INT(id));
}

void db_mail_renew(Db *db, Id id, Time now)
{
    db_run(db,
           "UPDATE mail SET state = iif(digest IS NULL, 'owed', state), created = ?1, due = ?1,"
           " tries = 0, refusals = 0, trouble = NULL WHERE id = ?2 OR digest = ?2",
           DB_INT(now), DB_INT(id));
}

int db_mail_answers(Db *db, Id member, Id game, const char *sort, int events, Time since,
                    Time until)
{
    return (int)db_int(
        db,
        "SELECT count(*) FROM mail WHERE member = ? AND game IS ?"
        " AND data ->> 'counts_as' = ? AND events >= ? AND created > ? AND created <= ?",
        DB_INT(member), DB_OPTIONAL(game), DB_TEXT(sort), DB_INT(events), DB_INT(since),
        DB_INT(until));
}

Time db_mail_mark_answered(Db *db, Id id)
{
    return db_int(db,
                  "UPDATE mail SET data = json_set(coalesce(data, '{}'), '$.answered', true)"
                  " WHERE id = ? AND data ->> 'answered' IS NULL RETURNING created",
                  DB_INT(id));
}

json_t *db_mail_held(Db *db, Id member)
{
    return db_rows(db, "SELECT id, kind FROM mail WHERE member = ? AND state = 'held' ORDER BY id",
                   DB_INT(member));
}

json_t *db_mail_enclosed(Db *db, Id digest)
{
    return db_rows(db, "SELECT id FROM mail WHERE digest = ? ORDER BY kind != 'turn', id",
                   DB_INT(digest));
}

void db_mail_enclose(Db *db, Id id, Id digest)
{
    db_run(db, "UPDATE mail SET state = 'enclosed', digest = ? WHERE id = ?", DB_INT(digest),
           DB_INT(id));
}

void db_mail_release(Db *db, Id member, MailState state, Time now)
{
    db_run(db,
           "UPDATE mail SET state = 'dropped', link_secret = NULL"
           " WHERE member = ? AND state = 'held' AND kind = 'turn'",
           DB_INT(member));
    db_run(db,
           "UPDATE mail SET state = ?1, due = ?2, link_secret = iif(?1 = 'owed', link_secret, NULL)"
           " WHERE member = ? AND state = 'held'",
           DB_TEXT(STATES[state]), DB_INT(now), DB_INT(member));
}
