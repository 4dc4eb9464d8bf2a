#include "db/mail.h"

#include "db/sql.h"

#define SELECT_MAIL                                                                                \
    "SELECT id, member, token, link_secret, link_hash, kind, game, invitation, turn, events,"      \
    " perishable, data, answers, created, tries FROM mail"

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
    mail->game = db_take_int(&row);
    mail->invitation = db_take_int(&row);
    mail->turn = (int)db_take_int(&row);
    mail->events = (int)db_take_int(&row);
    mail->perishable = db_take_int(&row);
    mail->data = db_take_json(&row);
    mail->answers = db_take_json(&row);
    mail->created = db_take_int(&row);
    mail->tries = (int)db_take_int(&row);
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
    json_decref(mail->data);
    json_decref(mail->answers);
    g_free(mail);
}

Id db_mail_add(Db *db, const Mail *mail)
{
    return db_insert(db,
                     "INSERT INTO mail (member, token, link_secret, link_hash, kind, game,"
                     " invitation, turn, events, perishable, data, answers, created, due)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?13, ?13)",
                     DB_INT(mail->member), DB_TEXT(mail->token), DB_TEXT(mail->link_secret),
                     DB_TEXT(mail->link_hash), DB_TEXT(mail->kind), DB_OPTIONAL(mail->game),
                     DB_OPTIONAL(mail->invitation), DB_OPTIONAL(mail->turn), DB_INT(mail->events),
                     DB_INT(mail->perishable), DB_JSON(mail->data), DB_JSON(mail->answers),
                     DB_INT(mail->created));
}

json_t *db_mail_due(Db *db, Time now, int most)
{
    return db_rows(db,
                   "SELECT id FROM mail WHERE state = 'owed' AND due <= ? ORDER BY due, id LIMIT ?",
                   DB_INT(now), DB_INT(most));
}

void db_mail_tried(Db *db, Id id, MailState state, Time due, const char *trouble)
{
    static const char *const STATES[] = {"owed", "sent", "dropped", "failed"};
    db_run(db,
           "UPDATE mail SET state = ?1, due = ?2, trouble = ?3, tries = tries + 1,"
           " link_secret = iif(?1 = 'owed', link_secret, NULL) WHERE id = ?4",
           DB_TEXT(STATES[state]), DB_INT(due), DB_TEXT(trouble), DB_INT(id));
}
