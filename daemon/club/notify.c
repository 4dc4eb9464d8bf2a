#include "daemon/club/notify.h"

#include "daemon/base/secret.h"
#include "daemon/club/shares.h"
#include "daemon/model/member.h"
#include "db/chat.h"
#include "db/game.h"
#include "db/mail.h"
#include "db/mail_preference.h"
#include "db/timer.h"

enum { DIGEST_HOUR = 7 };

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
    return notification->answers ? URGENCY_ANSWER : URGENCY_NONE;
}

static MailState first_state(Db *db, const Notification *notification)
{
    if (notification->address)
        return MAIL_QUEUED;
    MailPreferences preferences = db_mail_preferences(db, notification->member);
    Urgency urgency = urgency_of(notification);
    if (!preferences.reachable || (preferences.pause && urgency != URGENCY_ALWAYS))
        return MAIL_DROPPED;
    if (urgency != URGENCY_NONE || notification->important || preferences.frequency == PREFER_TURN)
        return MAIL_QUEUED;
    if (preferences.frequency == PREFER_NONE)
        return MAIL_DROPPED;
    /* A reminder would be too late tomorrow. */
    return notification->game && !g_str_equal(notification->kind, "reminder") ? MAIL_HELD
                                                                              : MAIL_QUEUED;
}

static Id queue(WriteTx *tx, const Notification *notification, MailState state)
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

Id club_notify(WriteTx *tx, const Notification *notification)
{
    MailState state = first_state(tx->db, notification);
    if (state == MAIL_DROPPED)
        return 0;
    Charge charge = share_charge_for(tx, notification);
    if (state == MAIL_HELD && charge.share == SHARE_OWN_TURNS) /* a digest has each turn once */
        charge.share = SHARE_NONE;
    if (!share_admit(tx, notification, charge))
        return 0;
    Id id = queue(tx, notification, state);
    if (charge.share)
        db_share_charge(tx->db, id, charge.member, charge.share);
    return id;
}

static Id notify_turn(WriteTx *tx, const Game *game, bool again, const json_t *data,
                      const json_t *answers)
{
    const GameRow *row = &game->row;
    db_timer_set(tx->db, TURN_MAIL_TIMER, row->id, 0); /* this one replaces any that waits */
    return club_notify(tx, &(Notification){row->seat[row->on_turn - 1].member, "turn", game,
                                           row->turn, .expires = true, .data = data,
                                           .answers = answers, .again = again});
}

void club_notify_turn(WriteTx *tx, const Game *game)
{
    notify_turn(tx, game, false, NULL, NULL);
}

void club_notify_turn_again(WriteTx *tx, const Game *game)
{
    notify_turn(tx, game, true, NULL, NULL);
}

void club_notify_players(WriteTx *tx, const Game *game, int except, const char *kind,
                         const json_t *data)
{
    for (int seat = 1; seat <= game->row.seats; seat++)
        if (seat != except)
            club_notify(tx, &(Notification){game->row.seat[seat - 1].member, kind, game,
                                            game->row.turn, .data = data});
}

static bool waits_for(const json_t *summary, Id member)
{
    size_t on_turn = (size_t)field_int(summary, "on_turn");
    return field_int(json_array_get(json_object_get(summary, "seats"), on_turn - 1), "member") ==
           member;
}

int club_notify_turns(WriteTx *tx, Id member, const json_t *data, const json_t *answers)
{
    int count = 0;
    json_auto_t *running = db_games_running(tx->db, member);
    EACH_ITEM(summary, running) {
        g_autoptr(Game) game =
            waits_for(summary, member) ? game_load(tx->db, field_int(summary, "id"), NULL) : NULL;
        count += game && notify_turn(tx, game, true, data, answers);
    }
    return count;
}

enum { BETWEEN_MAILS = 10 * MINUTE, A_DAY_IN_A_GAME = 5, A_DAY_IN_ALL = 20, LINES_A_MAIL = 20 };

/* Well within the time that a sent mail is remembered, or old lines would seem new again. */
enum { NEWS_FOR = 30 * DAY };

static Time next_mail_allowed(Db *db, Id member, Id game)
{
    Time after_last = db_chat_mail_time(db, member, game, 1) + BETWEEN_MAILS;
    Time in_game = db_chat_mail_time(db, member, game, A_DAY_IN_A_GAME) + DAY;
    Time in_all = db_chat_mail_time(db, member, 0, A_DAY_IN_ALL) + DAY;
    return MAX(after_last, MAX(in_game, in_all));
}

/* Returns when to try again, or 0 if nothing is left to tell them. */
static Time tell(WriteTx *tx, const Game *game, Id member)
{
    json_auto_t *lines =
        db_chat_unmailed(tx->db, game->row.id, member, tx->now - NEWS_FOR, LINES_A_MAIL);
    if (!field_int(lines, "last_line"))
        return 0;
    Id writer = db_chat_writer(tx->db, field_int(lines, "last_line"));
    Time room_at = share_room_at(tx, (Charge){writer, SHARE_ACTIONS}, 1);
    Time allowed = MAX(room_at, next_mail_allowed(tx->db, member, game->row.id));
    if (allowed > tx->now)
        return allowed;
    club_notify(
        tx, &(Notification){member, "chat", game, game->row.turn, .data = lines, .cause = writer});
    return tx->now + BETWEEN_MAILS; /* more lines may wait than that one took */
}

bool club_chat_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game)
        return false;
    Time soonest = 0;
    for (int i = 0; i < game->row.seats; i++) {
        Time again = tell(tx, game, game->row.seat[i].member);
        if (again && (!soonest || again < soonest))
            soonest = again;
    }
    db_timer_set(tx->db, "chat", id, soonest);
    return true;
}

enum { MOST_ENCLOSED = 10 }; /* or some programs cut the mail short */

/* A turn is shown as it is today, so what was held about turns makes way. */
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

static void owe_digest(WriteTx *tx, Id member, const json_t *held, size_t first, size_t end)
{
    int turns = 0;
    for (size_t i = first; i < end; i++)
        turns += g_str_equal(field_text(json_array_get(held, i), "kind"), "turn");
    json_auto_t *data = json_pack("{s:i}", "turns", turns);
    Id digest = club_notify(tx, &(Notification){member, "digest", .data = data, .important = true});
    for (size_t i = first; digest && i < end; i++)
        db_mail_enclose(tx->db, field_int(json_array_get(held, i), "id"), digest);
}

bool club_digest_timer(WriteTx *tx, Id member, GError **error)
{
    renew_turns(tx, member);
    json_auto_t *held = db_mail_held(tx->db, member);
    size_t count = json_array_size(held);
    for (size_t first = 0; first < count; first += MOST_ENCLOSED)
        owe_digest(tx, member, held, first, MIN(first + MOST_ENCLOSED, count));
    db_mail_release(tx->db, member, MAIL_DROPPED, tx->now); /* if their address is paused */
    return true;
}

bool club_turn_mail_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (game && !game->row.ending)
        club_notify_turn_again(tx, game);
    return game != NULL;
}
