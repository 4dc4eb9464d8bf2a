#include "daemon/club/shares.h"

#include "db/timer.h"

enum { LARGEST_SHARE = 250, SMALLEST_SHARE = 10, PARTS_OF_DAILY_LIMIT = 10 };

static int share_size(const WriteTx *tx)
{
    gint64 limit = tx->club->settings->mail.daily_limit;
    return limit ? (int)CLAMP(limit / PARTS_OF_DAILY_LIMIT, SMALLEST_SHARE, LARGEST_SHARE)
                 : LARGEST_SHARE;
}

static bool is_kind(const Notification *notification, const char *kind)
{
    return g_str_equal(notification->kind, kind);
}

static bool plays_only_bots(const Game *game, Id member)
{
    for (int i = 0; i < game->row.seats; i++)
        if (game->row.seat[i].member != member && !game->row.seat[i].bot)
            return false;
    return true;
}

/* A tournament's mail is the club's, also when one player's withdrawal starts the next round. */
static bool is_for_tournament(const Notification *notification)
{
    return g_str_has_prefix(notification->kind, "tournament-") ||
           g_str_has_prefix(notification->kind, "evening-") ||
           (notification->game && notification->game->row.contest == CONTEST_TOURNAMENT);
}

Charge share_charge_for(const WriteTx *tx, const Notification *notification)
{
    if (tx->as_organiser || is_kind(notification, "receipt") ||
        g_strcmp0(field_text(notification->data, "counts_as"), ANSWER_TO_NEW_MAIL) == 0)
        return (Charge){0};
    if (notification->cause)
        return (Charge){notification->cause, SHARE_ACTIONS};
    if (is_kind(notification, "sign-in"))
        return (Charge){notification->member, SHARE_SIGN_INS};
    if (notification->again || (is_kind(notification, "turn") && notification->game->events->len &&
                                plays_only_bots(notification->game, notification->member)))
        return (Charge){notification->member, SHARE_OWN_TURNS};
    if (tx->member && notification->answers)
        return (Charge){tx->member, SHARE_ANSWERS};
    if (!tx->member || is_for_tournament(notification) ||
        (tx->in_game_event && !is_kind(notification, "result")))
        return (Charge){0};
    return (Charge){tx->member, SHARE_ACTIONS};
}

Time share_room_at(const WriteTx *tx, Charge charge, int mails)
{
    Time oldest = db_share_mail_time(tx->db, charge.member, charge.share,
                                     share_size(tx) - mails + 1, tx->now);
    return oldest ? oldest + DAY : 0;
}

/* A member can always end what has begun. Each of these mails needs an earlier one that was within
 * somebody's share, or another player's move, so their number is bounded too. */
static bool ends_something(const Notification *notification)
{
    static const char *const KINDS[] = {"result",       "match-over",      "offer", "called-off",
                                        "table-answer", "address-changed", NULL};
    return g_strv_contains(KINDS, notification->kind);
}

bool share_admit(WriteTx *tx, const Notification *notification, Charge charge)
{
    Time room_at = charge.share ? share_room_at(tx, charge, 1) : 0;
    if (!room_at || ends_something(notification))
        return true;
    if (charge.share == SHARE_OWN_TURNS)
        db_timer_set(tx->db, TURN_MAIL_TIMER, notification->game->row.id, room_at);
    else if (charge.share == SHARE_ACTIONS)
        tx->over_share_until = room_at;
    else /* one an hour still goes, so that nobody is locked out */
        return db_share_mail_time(tx->db, charge.member, charge.share, 1, tx->now) <=
               tx->now - HOUR;
    return false;
}
