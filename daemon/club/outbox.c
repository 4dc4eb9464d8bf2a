#include "daemon/club/outbox.h"

#include "daemon/base/secret.h"
#include "daemon/club/mail.h"
#include "daemon/club/member.h"
#include "daemon/club/notify.h"
#include "daemon/club/shares.h"
#include "daemon/model/member.h"
#include "db/clock.h"
#include "db/downtime.h"
#include "db/game.h"
#include "db/note.h"
#include "db/personal_data.h"
#include "db/timer.h"

enum { DIGEST_HOUR = 7 };
enum { MOST_ENCLOSED = 10 }; /* Some mail programs cut a longer digest short. */
enum { WAIT_FOR_LIMIT = 5 * DAY };

static Time next_digest(WriteTx *tx, Id id)
{
    g_autoptr(Member) member = db_member(tx->db, id);
    GTimeZone *zone = member_locale(tx->club, member).zone;
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(tx->now);
    g_autoptr(GDateTime) now = zone ? g_date_time_to_timezone(utc, zone) : g_date_time_ref(utc);
    g_autoptr(GDateTime) day = g_date_time_add_days(now, g_date_time_get_hour(now) >= DIGEST_HOUR);
    g_autoptr(GDateTime) then = g_date_time_new(
        g_date_time_get_timezone(day), g_date_time_get_year(day), g_date_time_get_month(day),
        g_date_time_get_day_of_month(day), DIGEST_HOUR, 0, 0);
    return g_date_time_to_unix(then);
}

static Urgency urgency_of(const Notification *notification)
{
    if (notification->address || g_str_equal(notification->kind, "sign-in"))
        return URGENCY_ALWAYS;
    if (g_str_equal(notification->kind, "announcement") ||
        g_str_equal(notification->kind, "monthly") ||
        (g_str_equal(notification->kind, "agenda") && !notification->important))
        return URGENCY_BULK;
    return notification->answers ? URGENCY_ANSWER : URGENCY_NONE;
}

static MailState first_state(Db *db, const Notification *notification)
{
    if (notification->address)
        return *notification->address ? MAIL_QUEUED : MAIL_DROPPED;
    MailPreferences preferences = db_mail_preferences(db, notification->member);
    Urgency urgency = urgency_of(notification);
    if (!preferences.reachable || (preferences.pause && urgency != URGENCY_ALWAYS))
        return MAIL_DROPPED;
    if (!preferences.monthly && g_str_equal(notification->kind, "monthly"))
        return MAIL_DROPPED;
    if (urgency > URGENCY_NONE || notification->important || preferences.frequency == PREFER_TURN)
        return MAIL_QUEUED;
    if (preferences.frequency == PREFER_NONE)
        return MAIL_DROPPED;
    /* A reminder would be too late tomorrow. */
    return notification->game && !g_str_equal(notification->kind, "reminder") ? MAIL_HELD
                                                                              : MAIL_QUEUED;
}

static Id add_mail(WriteTx *tx, const Notification *notification, MailState state)
{
    if (state == MAIL_HELD)
        db_timer_set(tx->db, "digest", notification->member, next_digest(tx, notification->member));
    g_autofree char *token = secret_new();
    g_autofree char *link_secret =
        notification->link_secret ? g_strdup(notification->link_secret) : secret_new();
    g_autofree char *link_hash = secret_hash(link_secret);
    return db_mail_add(
        tx->db, &(Mail){.member = notification->member,
                        .token = token,
                        .link_secret = link_secret,
                        .link_hash = link_hash,
                        .kind = (char *)notification->kind,
                        .address = (char *)notification->address,
                        .game = notification->game ? notification->game->row.id : 0,
                        .invitation = notification->invitation,
                        .turn = notification->turn,
                        .events = notification->game ? (int)notification->game->events->len : 0,
                        .expires = notification->expires,
                        .urgency = urgency_of(notification),
                        .data = (json_t *)notification->data,
                        .answers = (json_t *)notification->answers,
                        .state = state,
                        .created = tx->now});
}

Id club_mail_queue(WriteTx *tx, const Notification *notification)
{
    if (g_str_equal(notification->kind, "turn")) /* It replaces a turn mail that was postponed. */
        db_timer_set(tx->db, TURN_MAIL_TIMER, notification->game->row.id, 0);
    MailState state = first_state(tx->db, notification);
    if (state == MAIL_DROPPED)
        return 0;
    Charge charge = share_charge_for(tx, notification);
    if (state == MAIL_HELD && charge.share == SHARE_OWN_TURNS) /* a digest has each turn once */
        charge.share = SHARE_NONE;
    if (!share_admit(tx, notification, charge))
        return 0;
    Id id = add_mail(tx, notification, state);
    if (charge.share)
        db_share_charge(tx->db, id, charge.member, charge.share);
    return id;
}

/* A digest shows each turn as it is today, so held turn mails are replaced by new ones. */
static void renew_turns(WriteTx *tx, Id member)
{
    json_auto_t *held = db_mail_held(tx->db, member);
    EACH_ITEM(row, held) {
        g_autoptr(Mail) mail = db_mail(tx->db, field_int(row, "id"));
        if (mail && mail->expires)
            db_mail_tried(tx->db, mail->id, MAIL_DROPPED, mail->created, NULL, NULL);
    }
    club_notify_turns(tx, member, NULL, NULL); /* which also sets this timer for tomorrow */
}

static void queue_digest(WriteTx *tx, Id member, const json_t *held, size_t first, size_t end)
{
    int turns = 0;
    for (size_t i = first; i < end; i++)
        turns += g_str_equal(field_text(json_array_get(held, i), "kind"), "turn");
    json_auto_t *data = json_pack("{s:i}", "turns", turns);
    Id digest =
        club_mail_queue(tx, &(Notification){member, "digest", .data = data, .important = true});
    for (size_t i = first; digest && i < end; i++)
        db_mail_enclose(tx->db, field_int(json_array_get(held, i), "id"), digest);
}

bool club_digest_timer(WriteTx *tx, Id member, GError **error)
{
    renew_turns(tx, member);
    json_auto_t *held = db_mail_held(tx->db, member);
    size_t count = json_array_size(held);
    for (size_t first = 0; first < count; first += MOST_ENCLOSED)
        queue_digest(tx, member, held, first, MIN(first + MOST_ENCLOSED, count));
    db_mail_release(tx->db, member, MAIL_DROPPED, tx->now); /* if their address is paused */
    return true;
}

/* The wait before the next try. Bounces harm the club's reputation as a sender, so a mail that
 * bounced waits longer. */
typedef struct {
    gint64 first, longest;
} Backoff;
static const Backoff AFTER_REFUSAL = {5, HOUR}, AFTER_BOUNCE = {30, 6 * HOUR};

enum { BACKOFF_FACTOR = 3, FEWEST_REFUSALS = 10, SHORT_LIFE = 5 * DAY, LONG_LIFE = 30 * DAY };

/* The clocks of these games run again, so their players get a new turn mail. */
static void notify_turns_given_up(WriteTx *tx, Time since)
{
    g_autoptr(GArray) games = db_turns_given_up(tx->db, since);
    EACH_OF(Id, id, games) {
        g_autoptr(Game) game = game_load(tx->db, *id, NULL);
        if (game)
            club_notify_turn(tx, game);
    }
}

void club_credit_mail_wait(WriteTx *tx, Time began, bool server_down)
{
    Time down_since = db_downtime_since(tx->db, DOWNTIME_MAIL);
    if (server_down && !down_since) {
        db_downtime_add(tx->db, DOWNTIME_MAIL, began, STILL_GOING);
    } else if (down_since && !server_down) {
        db_downtime_end(tx->db, DOWNTIME_MAIL, tx->now);
        db_clocks_wake_parked(tx->db, tx->now);
        notify_turns_given_up(tx, down_since);
    }
}

static void end_delay(WriteTx *tx, const Mail *mail)
{
    if (db_mail_delay_end(tx->db, mail->id, tx->now))
        db_clocks_wake_parked(tx->db, tx->now);
}

void club_mail_settle(WriteTx *tx, const Mail *mail, MailState state, const char *to,
                      const char *trouble)
{
    db_mail_tried(tx->db, mail->id, state, tx->now, to, trouble);
    end_delay(tx, mail);
    if (field_flag(mail->data, "forget")) { /* it holds the address of an erased member */
        db_erase_one_mail(tx->db, mail->id);
        db_note_set(tx->db, REWRITE_NOTE, "yes");
        club_sweep_soon(tx);
    }
}

static gint64 next_wait(const Mail *mail, const Backoff *backoff)
{
    gint64 wait = backoff->first;
    for (int i = 0; i < mail->refusals && wait < backoff->longest; i++)
        wait *= BACKOFF_FACTOR;
    return MIN(wait, backoff->longest);
}

/* A player who doesn't get this preview or refusal believes that the move was played. */
static bool answers_present_turn(const WriteTx *tx, const Mail *mail)
{
    g_auto(GameRow) game = {0};
    return (mail_is(mail, "preview") || mail_is(mail, "refused")) &&
           db_game(tx->db, mail->game, &game) && !game.ending && game.turn == mail->turn &&
           game.seat[game.on_turn - 1].member == mail->member;
}

/* Mail that expires with its turn is tried until then. A digest is given up early, since the next
 * one has its turns too. The count of refusals keeps a jump of the system clock from ending a mail.
 */
static bool still_matters(const WriteTx *tx, const Mail *mail)
{
    gint64 life = mail->urgency != URGENCY_NONE || mail_is(mail, "digest") ? SHORT_LIFE : LONG_LIFE;
    return mail->expires || mail->refusals < FEWEST_REFUSALS || tx->now - mail->created <= life ||
           answers_present_turn(tx, mail);
}

static void fail(WriteTx *tx, const Mail *mail, Blame blame, const char *to, const char *why)
{
    club_mail_settle(tx, mail, MAIL_FAILED, to, why);
    if (blame != BLAME_ADDRESS)
        return;
    Mail tried = *mail;
    tried.sent_to = to ? (char *)to : mail->sent_to;
    club_mail_pause(tx, &tried, why);
}

static void try_later(WriteTx *tx, const Mail *mail, Blame blame, const Backoff *backoff,
                      const char *to, const char *why)
{
    if (blame == BLAME_CLUB)
        db_mail_delay(tx->db, mail->id, tx->now);
    else
        end_delay(tx, mail);
    db_mail_refused(tx->db, mail->id, tx->now + next_wait(mail, backoff), to, why);
}

void club_mail_refused(WriteTx *tx, const Mail *mail, Blame blame, const char *to, const char *why)
{
    if (blame == BLAME_ADDRESS || !still_matters(tx, mail))
        fail(tx, mail, blame, to, why);
    else
        try_later(tx, mail, blame, &AFTER_REFUSAL, to, why);
}

/* A link that signs in or confirms an address isn't kept, so its reader must ask for it anew. */
void club_mail_bounced(WriteTx *tx, const Mail *mail, Blame blame, const char *why)
{
    g_autoptr(Mail) digest = mail->digest ? db_mail(tx->db, mail->digest) : NULL;
    const Mail *whole = digest ? digest : mail;
    if (blame == BLAME_ADDRESS || whole->urgency == URGENCY_ALWAYS || !still_matters(tx, whole)) {
        fail(tx, whole, blame, NULL, why);
    } else if (whole->state == MAIL_SENT || whole->state == MAIL_QUEUED) {
        if (whole->state == MAIL_SENT)
            club_mail_new_links(tx, whole);
        db_mail_bounced(tx->db, whole->id, tx->now, tx->now + next_wait(whole, &AFTER_BOUNCE));
        try_later(tx, whole, blame, &AFTER_BOUNCE, NULL, why);
    }
}

static void record_attempt(WriteTx *tx, const Mail *tried, const SendAttempt *attempt)
{
    if (attempt->began)
        club_credit_mail_wait(tx, attempt->began, attempt->server_down);
    if (attempt->sent)
        db_mail_count_one(tx->db, tx->now);
    /* The mail may have bounced or been dropped since it was read, so it is read again. */
    g_autoptr(Mail) mail = db_mail(tx->db, tried->id);
    if (!mail || mail->refusals != tried->refusals)
        return;
    if (attempt->sent)
        club_mail_settle(tx, mail, MAIL_SENT, attempt->to, NULL);
    else if (mail->state != MAIL_QUEUED)
        return;
    else if (attempt->server_down)
        db_mail_tried(tx->db, mail->id, MAIL_QUEUED, tx->now, attempt->to, attempt->trouble);
    else
        club_mail_refused(tx, mail, attempt->blame, attempt->to, attempt->trouble);
}

void club_outbox_record(WriteTx *tx, const DueMail *due, const SendAttempt *attempt)
{
    for (guint i = 0; i < due->obsolete->len; i++)
        club_mail_settle(tx, due->obsolete->pdata[i], MAIL_DROPPED, NULL, NULL);
    EACH_ITEM(row, due->over_limit)
        db_mail_delay(tx->db, field_int(row, "id"), tx->now);
    if (due->next)
        record_attempt(tx, due->next, attempt);
    if (due->least > RANK_OTHER)
        db_mail_give_up_other(tx->db, tx->now - WAIT_FOR_LIMIT, tx->now,
                              "It found no room within mail.daily_limit for five days.");
}
