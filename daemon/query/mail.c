#include "daemon/query/mail.h"

#include "daemon/query/monthly.h"
#include "db/agenda.h"
#include "db/announcement.h"
#include "db/chat.h"
#include "db/downtime.h"
#include "db/game.h"
#include "db/inbound.h"
#include "db/invitation.h"
#include "db/mail_preference.h"
#include "db/mail_queue.h"
#include "db/member.h"
#include "db/note.h"

enum { FAILURES_SHOWN_FOR = 14 * DAY, MOST_LISTED = 100, CHAT_LINES = 20, LOOK_AHEAD = 200 };

static json_t *time_or_null(Time at)
{
    return at ? json_integer(at) : json_null();
}

static json_t *polling(ReadTx *tx)
{
    if (!tx->club->settings->mail.imap)
        return json_null();
    g_autofree char *trouble = db_note(tx->db, NOTE_POLL_TROUBLE);
    return json_pack("{s:o, s:s?}", "last_good", time_or_null(db_moment(tx->db, MOMENT_POLL)),
                     "trouble", trouble);
}

static json_t *daily_limit(ReadTx *tx)
{
    json_int_t limit = tx->club->settings->mail.daily_limit;
    if (!limit)
        return json_null();
    return json_pack("{s:I, s:I}", "limit", limit, "used",
                     (json_int_t)db_mail_sent_today(tx->db, tx->now));
}

static json_t *last_trouble(ReadTx *tx)
{
    json_auto_t *waiting = db_mail_waiting(tx->db, 1);
    json_auto_t *failed = db_mail_failures(tx->db, tx->now - FAILURES_SHOWN_FOR, 1);
    const char *trouble = field_text(json_array_get(waiting, 0), "trouble");
    return json_pack("s?", trouble ? trouble : field_text(json_array_get(failed, 0), "trouble"));
}

json_t *query_mail_health(ReadTx *tx)
{
    json_auto_t *counts = db_mail_counts(tx->db, tx->now - FAILURES_SHOWN_FOR);
    Time oldest = field_int(counts, "oldest_owed");
    return json_pack("{s:I, s:o, s:o, s:I, s:I, s:I, s:o, s:o, s:b, s:o, s:o}", "delayed",
                     (json_int_t)field_int(counts, "delayed"), "delayed_since",
                     time_or_null(field_int(counts, "delayed_since")), "daily_limit",
                     daily_limit(tx), "owed", (json_int_t)field_int(counts, "owed"),
                     "oldest_owed_age", (json_int_t)(oldest ? tx->now - oldest : 0), "failed",
                     (json_int_t)field_int(counts, "failed"), "last_trouble", last_trouble(tx),
                     "down_since", time_or_null(db_downtime_since(tx->db, DOWNTIME_MAIL)), "sends",
                     tx->club->settings->mail.smtp != NULL, "paused", db_pauses(tx->db), "imap",
                     polling(tx));
}

json_t *query_mail_desk(ReadTx *tx, GError **error)
{
    Db *db = tx->db;
    g_autoptr(Member) asker = db_member(db, tx->asker);
    if (!asker || !asker->organiser) {
        refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
        return NULL;
    }
    json_t *desk = query_mail_health(tx);
    json_object_update_new(
        desk,
        json_pack("{s:o, s:o, s:o}", "failures",
                  db_mail_failures(db, tx->now - FAILURES_SHOWN_FOR, MOST_LISTED), "waiting",
                  db_mail_waiting(db, MOST_LISTED), "incoming", db_inbound_log(db, MOST_LISTED)));
    return desk;
}

json_t *query_mail_preferences(ReadTx *tx)
{
    g_autoptr(Member) member = db_member(tx->db, tx->asker);
    MailPreferences preferences = db_mail_preferences(tx->db, tx->asker);
    json_t *pause = db_pause(tx->db, preferences.pause);
    json_object_del(pause, "members");
    json_object_del(pause, "names");
    return json_pack(
        "{s:s, s:s, s:b, s:b, s:b, s:b, s:b, s:o?}", "address", member ? member->email : "",
        "habit", mail_preference_name(preferences.frequency), "receipts", preferences.receipts,
        "confirm", preferences.confirm, "offers", preferences.offers, "monthly",
        preferences.monthly, "club_sends_monthly", query_sends_monthly(tx), "paused", pause);
}

bool query_mail_is_paused(ReadTx *tx)
{
    return tx->asker && db_mail_preferences(tx->db, tx->asker).pause;
}

json_t *query_mail_pause(ReadTx *tx, Id pause)
{
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    return asker && asker->organiser ? db_pause(tx->db, pause) : NULL;
}

/* A line that was said while they were on turn came after their turn mail, so it is news now. */
json_t *game_view_chat_for_mail(const GameView *game_view, const Mail *mail)
{
    Id last_line = field_int(mail->data, "last_line");
    if (game_view->seat && last_line)
        return db_chat_between(game_view->tx->db, game_view->id, game_view->tx->asker,
                               field_int(mail->data, "first_line"), last_line);
    json_t *shown = json_array();
    json_auto_t *lines =
        db_chat(game_view->tx->db, game_view->id, (int)game_view_first_news(game_view) - 1,
                (int)game_view->game->events->len, CHAT_LINES);
    EACH_ITEM(line, lines)
        if (game_view->seat && field_int(line, "member") != game_view->tx->asker &&
            field_int(line, "at") <= mail->created)
            json_array_append(shown, line);
    return shown;
}

bool query_mail_is_stopped(ReadTx *tx, Id member)
{
    return db_mail_preferences(tx->db, member).frequency == PREFER_NONE;
}

bool query_monthly_is_stopped(ReadTx *tx, Id member)
{
    return !db_mail_preferences(tx->db, member).monthly;
}

static bool has_expired(Db *db, const Mail *mail)
{
    if (!mail->expires)
        return false;
    if (!mail->game) {
        g_autoptr(Invitation) invitation = db_invitation(db, mail->invitation);
        return invitation && invitation->status != INVITATION_OPEN;
    }
    g_auto(GameRow) game = {0};
    return db_game(db, mail->game, &game) && (game.ending || game.turn != mail->turn ||
                                              game.seat[game.on_turn - 1].member != mail->member);
}

/* The member may have lost or paused their address, or stopped their mail, since it was queued. */
static bool is_unwanted(Db *db, const Mail *mail)
{
    if (mail->address)
        return false;
    MailPreferences preferences = db_mail_preferences(db, mail->member);
    return !preferences.reachable || (preferences.pause && mail->urgency != URGENCY_ALWAYS) ||
           (preferences.frequency == PREFER_NONE && mail->expires && mail->urgency == URGENCY_NONE);
}

/* Since it was queued, its announcement was removed, its item of the agenda is off or over, or the
 * club or the member turned it off. */
static bool is_cancelled_bulk(ReadTx *tx, const Mail *mail)
{
    if (mail->urgency != URGENCY_BULK)
        return false;
    MailPreferences preferences = db_mail_preferences(tx->db, mail->member);
    if (preferences.frequency == PREFER_NONE)
        return true;
    if (mail_is(mail, "monthly"))
        return !preferences.monthly || !query_sends_monthly(tx);
    if (mail_is(mail, "agenda")) {
        json_auto_t *item = db_agenda_item(tx->db, field_int(mail->data, "id"));
        return field_flag(item, "cancelled") || field_int(item, "over_at") <= tx->now;
    }
    json_auto_t *announcement = db_announcement(tx->db, field_int(mail->data, "announcement"));
    return !announcement;
}

/* Other mail is expected to need as much as on the busiest day of the past week, and at least a
 * quarter of the limit. Bulk mail gets what that leaves of three quarters of the limit. */
gint64 query_bulk_mail_room(ReadTx *tx)
{
    gint64 limit = tx->club->settings->mail.daily_limit;
    if (!limit)
        return G_MAXINT64;
    json_auto_t *week = db_mail_week(tx->db, tx->now, 7 * limit);
    return limit - limit / 4 - MAX(field_int(week, "busiest"), limit / 4) - field_int(week, "bulk");
}

/* The last quarter of the limit is kept for turns and sign-ins, and the last twentieth for
 * sign-ins. */
static MailRank least_rank(gint64 sent, gint64 limit)
{
    if (sent >= limit)
        return RANK_NONE;
    if (sent >= limit - limit / 20)
        return RANK_SIGN_IN;
    return sent >= limit - limit / 4 ? RANK_TURN : RANK_OTHER;
}

static json_t *find_due(const ReadTx *tx, DueMail *due)
{
    gint64 limit = tx->club->settings->mail.daily_limit;
    if (!limit)
        return db_mail_due(tx->db, tx->now, LOOK_AHEAD);
    due->least = least_rank(db_mail_sent_today(tx->db, tx->now), limit);
    due->over_limit = db_mail_newly_over_limit(tx->db, tx->now, due->least, LOOK_AHEAD);
    return db_mail_due_by_rank(tx->db, tx->now, due->least, LOOK_AHEAD);
}

static bool is_obsolete(ReadTx *tx, const Mail *mail)
{
    return has_expired(tx->db, mail) || is_unwanted(tx->db, mail) || is_cancelled_bulk(tx, mail);
}

static void list_later(ReadTx *tx, const json_t *rows, size_t first, guint most, GArray *later)
{
    for (size_t i = first; i < MIN(first + most, json_array_size(rows)); i++) {
        g_autoptr(Mail) mail = db_mail(tx->db, field_int(json_array_get(rows, i), "id"));
        if (mail && !is_obsolete(tx, mail))
            g_array_append_val(later, mail->id);
    }
}

DueMail query_mail_due(ReadTx *tx, GArray *later, guint most)
{
    DueMail due = {.obsolete = g_ptr_array_new_with_free_func((GDestroyNotify)mail_free)};
    json_auto_t *rows = find_due(tx, &due);
    EACH_ITEM(row, rows) {
        Mail *mail = db_mail(tx->db, field_int(row, "id"));
        if (!mail || !is_obsolete(tx, mail)) {
            due.next = mail;
            break;
        }
        g_ptr_array_add(due.obsolete, mail);
    }
    if (due.next && due.next->urgency == URGENCY_BULK && query_bulk_mail_room(tx) <= 0)
        g_clear_pointer(&due.next, mail_free);
    if (due.next)
        list_later(tx, rows, due.obsolete->len + 1, most, later);
    return due;
}

Mail *query_mail(ReadTx *tx, Id id)
{
    return db_mail(tx->db, id);
}

Mail *query_mail_with_token(ReadTx *tx, const char *token)
{
    return db_mail_with_token(tx->db, token);
}

json_t *query_mail_enclosed(ReadTx *tx, Id digest)
{
    return db_mail_enclosed(tx->db, digest);
}

Game *query_mail_game(ReadTx *tx, const Mail *mail)
{
    return mail->game ? game_load_until(tx->db, mail->game, mail->events, NULL) : NULL;
}

Member *query_mail_recipient(ReadTx *tx, const Mail *mail)
{
    Member *member = mail->member ? db_member(tx->db, mail->member) : g_new0(Member, 1);
    if (member && mail->address) {
        g_free(member->email);
        member->email = g_strdup(mail->address);
    }
    if (!member || mail->member)
        return member;
    const char *name = field_text(json_object_get(mail->data, "me"), "name");
    const char *language = field_text(mail->data, "language");
    member->name = g_strdup(name ? name : "");
    member->language =
        g_strdup(language ? language : language_code(tx->club->settings->club.language));
    return member;
}

json_t *query_other_member_at(ReadTx *tx, const char *from, Id owner)
{
    g_autoptr(Member) member = db_member(tx->db, owner);
    if (!member || g_ascii_strcasecmp(member->email, from) == 0)
        return NULL;
    json_auto_t *members = db_members_at_address(tx->db, from);
    json_t *other = json_incref(json_array_get(members, 0));
    json_object_set_new(other, "email", json_string(from));
    return other;
}

char *query_probe_status(ReadTx *tx, const char *token)
{
    return db_probe_status(tx->db, token);
}

char *query_mailbox_place(ReadTx *tx, bool junk, Time *first_mail)
{
    *first_mail = db_mail_first(tx->db);
    return db_note(tx->db, junk ? NOTE_JUNK_PLACE : NOTE_MAILBOX_PLACE);
}
