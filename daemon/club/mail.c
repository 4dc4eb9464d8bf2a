#include "daemon/club/mail.h"

#include "daemon/base/secret.h"
#include "daemon/club/notify.h"
#include "daemon/club/sign_in.h"
#include "db/inbound.h"
#include "db/mail_queue.h"
#include "db/member.h"
#include "db/timer.h"

MailPreferences club_mail_preferences(WriteTx *tx)
{
    return db_mail_preferences(tx->db, tx->member);
}

void club_set_mail_preference(WriteTx *tx, MailPreference frequency)
{
    MailPreferences preferences = db_mail_preferences(tx->db, tx->member);
    MailPreference before = preferences.frequency;
    preferences.frequency = frequency;
    db_mail_preferences_set(tx->db, tx->member, &preferences);
    if (frequency == before)
        return;
    db_timer_set(tx->db, "digest", tx->member, 0);
    db_mail_release(tx->db, tx->member, frequency == PREFER_NONE ? MAIL_DROPPED : MAIL_QUEUED,
                    tx->now);
    club_notify_turns(tx, tx->member, NULL, NULL);
}

bool club_mail_choose(WriteTx *tx, const char *frequency, bool receipts, bool confirm,
                      GError **error)
{
    if (mail_preference_named(frequency) == PREFER_UNKNOWN)
        return refuse(error, REFUSED_BY_RULES, "post.bad_habit", NULL);
    MailPreferences preferences = db_mail_preferences(tx->db, tx->member);
    preferences.receipts = receipts;
    preferences.confirm = confirm;
    db_mail_preferences_set(tx->db, tx->member, &preferences);
    club_set_mail_preference(tx, mail_preference_named(frequency));
    return true;
}

void club_mail_confirm_moves(WriteTx *tx)
{
    MailPreferences preferences = db_mail_preferences(tx->db, tx->member);
    preferences.confirm = true;
    db_mail_preferences_set(tx->db, tx->member, &preferences);
}

void club_mail_want_offers(WriteTx *tx, bool wanted)
{
    MailPreferences preferences = db_mail_preferences(tx->db, tx->member);
    preferences.offers = wanted;
    db_mail_preferences_set(tx->db, tx->member, &preferences);
}

void club_mail_want_monthly(WriteTx *tx, bool wanted)
{
    MailPreferences preferences = db_mail_preferences(tx->db, tx->member);
    preferences.monthly = wanted;
    db_mail_preferences_set(tx->db, tx->member, &preferences);
}

static bool tell_organiser(WriteTx *tx, Id organiser, const json_t *data, GError **error)
{
    if (db_mail_answers(tx->db, organiser, 0, field_text(data, "counts_as"), 0, tx->now - DAY,
                        tx->now) >= MESSAGES_A_DAY)
        return refuse(error, REFUSED_TOO_OFTEN, "message.too_many", "{s:i}", "most",
                      MESSAGES_A_DAY);
    return club_notify(tx, &(Notification){organiser, "message", .data = data, .important = true});
}

bool club_write_to_organisers(WriteTx *tx, const char *text, GError **error)
{
    g_autoptr(Member) writer = db_member(tx->db, tx->member);
    if (!writer || !*text || g_utf8_strlen(text, -1) > LONGEST_MESSAGE)
        return refuse(error, REFUSED_BY_RULES, "message.length", "{s:i}", "most", LONGEST_MESSAGE);
    g_autofree char *sort = g_strdup_printf("message from %" G_GINT64_FORMAT, tx->member);
    json_auto_t *data = json_pack("{s:s, s:s, s:s, s:s}", "writer", writer->name, "address",
                                  writer->email, "text", text, "counts_as", sort);
    json_auto_t *organisers = db_organiser_ids(tx->db);
    g_autoptr(GError) refusal = NULL;
    bool sent = false;
    EACH_ITEM(row, organisers)
        sent |= !refusal && tell_organiser(tx, field_int(row, "id"), data, &refusal);
    if (!refusal)
        return sent || refuse(error, REFUSED_BY_RULES, "message.nobody", NULL);
    g_propagate_error(error, g_steal_pointer(&refusal));
    return false;
}

void club_mail_pause(WriteTx *tx, const Mail *mail, const char *why)
{
    g_autoptr(Member) member = db_member(tx->db, mail->member);
    /* The member may have a new address by now. */
    if (!member || mail->address ||
        (mail->sent_to && g_ascii_strcasecmp(mail->sent_to, member->email) != 0))
        return;
    Id pause = db_pause_add(tx->db, member->email, why, tx->now);
    if (!pause)
        return;
    json_auto_t *data = json_pack("{s:I}", "pause", (json_int_t)pause);
    json_auto_t *organisers = db_organiser_ids(tx->db);
    EACH_ITEM(row, organisers)
        club_notify(
            tx, &(Notification){field_int(row, "id"), "bounced", .data = data, .important = true});
}

bool club_mail_resume(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *pause = db_pause(tx->db, id);
    if (!pause)
        return true;
    if (db_mail_preferences(tx->db, tx->member).pause != id && !write_needs_organiser(tx, error))
        return false;
    db_pause_remove(tx->db, id);
    EACH_ITEM(member, json_object_get(pause, "members"))
        club_notify_turns(tx, field_int(member, "id"), NULL, NULL);
    return true;
}

static bool may_refresh(WriteTx *tx, Id member, Time every)
{
    MailPreferences preferences = db_mail_preferences(tx->db, member);
    if (ABS(tx->now - preferences.refreshed) < every)
        return false;
    preferences.refreshed = tx->now;
    db_mail_preferences_set(tx->db, member, &preferences);
    return true;
}

/* An address may both bounce and answer, so its turns are not mailed again each time. */
void club_mail_reply_received(WriteTx *tx)
{
    Id pause = db_mail_preferences(tx->db, tx->member).pause;
    if (pause && may_refresh(tx, tx->member, DAY))
        club_mail_resume(tx, pause, NULL);
    else if (pause)
        db_pause_remove(tx->db, pause);
}

void club_mail_refresh(WriteTx *tx, const char *address, const json_t *answers, bool or_games)
{
    json_auto_t *members = db_members_at_address(tx->db, address);
    json_auto_t *data = json_pack("{s:b}", "fresh", true);
    int turns = 0;
    Id idle = 0;
    EACH_ITEM(row, members) {
        if (!may_refresh(tx, field_int(row, "id"), HOUR))
            continue;
        idle = idle ? idle : field_int(row, "id");
        turns += club_notify_turns(tx, field_int(row, "id"), data, answers);
    }
    if (idle && !turns && or_games)
        club_notify(tx, &(Notification){idle, "games", .data = data, .answers = answers});
}

/* Takes over `secret`. */
static void set_link(WriteTx *tx, Id mail, char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    db_mail_set_link(tx->db, mail, secret, hash);
    g_free(secret);
}

void club_mail_new_links(WriteTx *tx, const Mail *mail)
{
    set_link(tx, mail->id,
             mail_is(mail, "welcome")
                 ? club_credential(tx, CREDENTIAL_LINK, mail->member, "", WELCOME_LIFE)
                 : secret_new());
    json_auto_t *enclosed = db_mail_enclosed(tx->db, mail->id);
    EACH_ITEM(row, enclosed)
        set_link(tx, field_int(row, "id"), secret_new());
}

static bool retry_failed(WriteTx *tx, const Mail *mail, GError **error)
{
    if (mail->urgency == URGENCY_ALWAYS)
        return refuse(error, REFUSED_BY_RULES, "post.ask_anew", NULL);
    Id pause = db_mail_preferences(tx->db, mail->member).pause;
    if (pause && mail_is(mail, "turn"))
        return club_mail_resume(tx, pause, error); /* which mails that turn */
    club_mail_new_links(tx, mail);
    db_mail_renew(tx->db, mail->id, tx->now);
    return club_mail_resume(tx, pause, error);
}

bool club_mail_retry(WriteTx *tx, Id id, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    g_autoptr(Mail) mail = db_mail(tx->db, id);
    if (!mail)
        return refuse(error, REFUSED_NOT_FOUND, "post.not_found", NULL);
    if (mail->state == MAIL_QUEUED)
        db_mail_tried(tx->db, id, MAIL_QUEUED, tx->now, NULL, NULL);
    return mail->state != MAIL_FAILED || retry_failed(tx, mail, error);
}

void club_mail_erase(WriteTx *tx, Id member)
{
    db_timer_set(tx->db, "digest", member, 0);
    db_mail_erase(tx->db, member);
}

enum { INCOMING_KEPT = 30 * DAY, TOKENS_KEPT = 90 * DAY, AT_A_TIME = 500 };

bool club_tidy_mail_timer(WriteTx *tx, Id after, GError **error)
{
    if (!after && db_inbound_prune(tx->db, tx->now - INCOMING_KEPT, AT_A_TIME) == AT_A_TIME) {
        db_timer_set(tx->db, TIDY_MAIL_TIMER, 0, tx->now + 1);
        return true;
    }
    Id next = db_mail_prune(tx->db, after, AT_A_TIME, tx->now - TOKENS_KEPT);
    if (!next)
        db_pauses_prune(tx->db);
    db_timer_set(tx->db, TIDY_MAIL_TIMER, next, tx->now + (next ? 1 : DAY));
    return true;
}

void club_mail_start_tidying(WriteTx *tx)
{
    db_timer_set(tx->db, TIDY_MAIL_TIMER, 0, tx->now);
}
