#include "daemon/club/push.h"

#include "daemon/base/push_crypto.h"
#include "daemon/base/secret.h"
#include "daemon/club/outbox.h"
#include "daemon/model/clock.h"
#include "db/invitation.h"
#include "db/note.h"

enum { MOST_DEVICES = 10, INVITATIONS_A_DAY = 20, MOST_TRIES = 5 };

/* The outbox takes a mail that is due over seven hours ahead for a fault of the system clock. */
enum { MOST_HOURS = 6 };

/* A postponed mail leaves its reader at least three quarters of their time. */
enum { PARTS_OF_TIME_LEFT = 4 };

void club_push_make_key(WriteTx *tx)
{
    g_autofree char *stored = db_note(tx->db, NOTE_PUSH_KEY);
    if (stored)
        return;
    g_autofree char *key = push_private_key_new();
    db_note_set(tx->db, NOTE_PUSH_KEY, key);
}

bool club_push_subscribe(WriteTx *tx, const char *secret, const Subscription *subscription,
                         GError **error)
{
    if (push_reach(subscription->endpoint, tx->club->settings->push.extra_hosts) == REACH_NOTHING)
        return refuse(error, REFUSED_BY_RULES, "push.unknown_service", "{s:i}", "most",
                      PUSH_LONGEST_ENDPOINT);
    if (!push_keys_are_valid(subscription->p256dh, subscription->auth))
        return refuse(error, REFUSED_BY_RULES, "push.bad_keys", NULL);
    g_autofree char *hash = secret_hash(secret);
    db_push_device_add(tx->db, tx->member, hash, subscription, MOST_DEVICES, tx->now);
    return true;
}

void club_push_unsubscribe(WriteTx *tx, Id device)
{
    db_push_device_remove(tx->db, tx->member, device);
}

bool club_push_prefer(WriteTx *tx, gint64 hours, GError **error)
{
    if (hours < 0 || hours > MOST_HOURS)
        return refuse(error, REFUSED_BY_RULES, "push.bad_hours", "{s:i}", "most", MOST_HOURS);
    if (hours < db_push_mail_after(tx->db, tx->member))
        db_mail_end_postponing(tx->db, tx->member, 0, tx->now);
    db_push_set_mail_after(tx->db, tx->member, (int)hours);
    return true;
}

void club_push_seen(WriteTx *tx, Id id)
{
    g_autoptr(Mail) mail =
        db_mail_is_postponed(tx->db, tx->member, id, tx->now) ? db_mail(tx->db, id) : NULL;
    if (mail)
        club_mail_settle(tx, mail, MAIL_DROPPED, NULL, NULL);
}

/* The seconds in which the member must move or answer. */
static gint64 time_left(WriteTx *tx, const Notification *notification)
{
    if (!notification->game) {
        g_autoptr(Invitation) invitation = db_invitation(tx->db, notification->invitation);
        return invitation ? invitation->expires - tx->now : 0;
    }
    g_auto(GameClock) clock = {0};
    return game_clock_read(tx->db, &notification->game->row, tx->now, &clock)
               ? clock.deadline - tx->now
               : G_MAXINT64;
}

static void postpone_mail(WriteTx *tx, const Notification *notification, Id mail)
{
    gint64 wanted = (gint64)db_push_mail_after(tx->db, notification->member) * HOUR;
    gint64 allowed = wanted ? time_left(tx, notification) / PARTS_OF_TIME_LEFT : 0;
    if (allowed > 0)
        db_mail_postpone(tx->db, mail, tx->now + MIN(wanted, allowed));
}

bool club_push_queue(WriteTx *tx, const Notification *notification, Id mail)
{
    static const char *const KINDS[] = {"turn", "invitation", "reminder", NULL};
    if (!g_strv_contains(KINDS, notification->kind) || notification->again)
        return false;
    NewPush push = {notification->member,
                    notification->kind,
                    notification->game ? notification->game->row.id : 0,
                    notification->turn,
                    notification->invitation,
                    mail};
    if (!db_push_add(tx->db, &push, INVITATIONS_A_DAY, tx->now))
        return false;
    /* A reminder is the last warning before a game is lost, so its mail never waits. */
    if (mail && !g_str_equal(notification->kind, "reminder") && !notification->answers)
        postpone_mail(tx, notification, mail);
    return true;
}

void club_push_begin_try(WriteTx *tx, const json_t *push)
{
    static const gint64 WAITS[MOST_TRIES] = {MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 2 * HOUR};
    gint64 tries = CLAMP(field_int(push, "tries"), 0, MOST_TRIES - 1);
    db_push_count_try(tx->db, field_int(push, "id"), tx->now + WAITS[tries]);
}

void club_push_drop(WriteTx *tx, const json_t *push)
{
    db_push_remove(tx->db, field_int(push, "id"));
}

void club_push_end_try(WriteTx *tx, const json_t *push, PushResult result)
{
    Id member = field_int(push, "member"), mail = field_int(push, "mail");
    if (result != PUSH_ACCEPTED && mail)
        db_mail_end_postponing(tx->db, member, mail, tx->now);
    if (result == PUSH_GONE) {
        /* Its other queued pushes go with it, so their mail must not wait either. */
        db_push_device_remove(tx->db, member, field_int(push, "device"));
        db_mail_end_postponing(tx->db, member, 0, tx->now);
    } else if (result != PUSH_LATER || field_int(push, "tries") + 1 >= MOST_TRIES) {
        club_push_drop(tx, push);
    }
}
