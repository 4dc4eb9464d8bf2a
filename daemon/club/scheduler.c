#include "daemon/club/scheduler.h"

#include "daemon/base/log.h"
#include "daemon/club/announcement.h"
#include "daemon/club/application.h"
#include "daemon/club/clock.h"
#include "daemon/club/downtime.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ladder.h"
#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
#include "daemon/club/outbox.h"
#include "daemon/club/request_key.h"
#include "daemon/club/tournament.h"
#include "daemon/store/read_tx.h"
#include "db/downtime.h"
#include "db/timer.h"

/* The kinds' names are stored. A timer's function runs as the club, with the timer already removed.
 * If it fails, its changes are undone, the failure is logged and it is tried again in an hour. */
static const struct {
    const char *kind;
    bool (*fire)(WriteTx *tx, Id subject, GError **error);
} TIMERS[] = {
    {"announcement", club_announcement_timer},
    {"applicant", club_applicant_timer},
    {"chat", club_chat_timer},
    {"clock", club_clock_timer},
    {"digest", club_digest_timer},
    {"invitation", club_invitation_timer},
    {"monthly", club_monthly_timer},
    {"request_keys", club_request_keys_timer},
    {"rest", club_rest_timer},
    {"season", club_season_timer},
    {"tidy_mail", club_tidy_mail_timer},
    {"tournament", club_tournament_timer},
    {"turn_mail", club_turn_mail_timer},
};

/* Enough to share a sync among many, and few enough not to keep a move waiting. */
enum { TIMERS_A_TRANSACTION = 32 };

static bool fire(WriteTx *tx, const char *kind, Id subject, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TIMERS); i++)
        if (g_str_equal(TIMERS[i].kind, kind))
            return TIMERS[i].fire(tx, subject, error);
    return false;
}

static void fire_due(WriteTx *tx, const char *kind, Id subject)
{
    db_timer_set(tx->db, kind, subject, 0);
    g_autoptr(GError) error = NULL;
    write_part_begin(tx);
    if (write_part_end(tx, fire(tx, kind, subject, &error)))
        return;
    /* One damaged game must not hold up every other timer. */
    log_event("timer %s for %" G_GINT64_FORMAT " failed: %s", kind, subject,
              error ? error->message : "no such kind");
    db_timer_set(tx->db, kind, subject, tx->now + HOUR);
}

static bool anything_due(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_timer_next(tx.db, tx.now).kind || heartbeat_is_due(tx.db, tx.now);
}

bool scheduler_step(Club *club)
{
    if (!anything_due(club))
        return false;
    club_has_room(club); /* if not, the clocks are stopped before a timer can fire */
    WriteTx tx = write_begin(club, 0);
    if (heartbeat_is_due(tx.db, tx.now))
        club_heartbeat(&tx);
    for (int i = 0; i < TIMERS_A_TRANSACTION; i++) {
        DueTimer timer = db_timer_next(tx.db, tx.now);
        if (!timer.kind)
            break;
        fire_due(&tx, timer.kind, timer.subject);
    }
    return write_end(&tx, true, NULL);
}

static void live_until(WriteTx *tx, Time time)
{
    tx->club->fixed_time = tx->now = tx->arrived = MAX(tx->now, time);
    db_moment_set(tx->db, MOMENT_HEARTBEAT, tx->now);
}

bool scheduler_run_until(Club *club, Time until)
{
    g_assert(club->fixed_time);
    WriteTx tx = write_begin(club, 0);
    club_heartbeat(&tx);
    for (DueTimer timer; (timer = db_timer_next(tx.db, until)).kind;) {
        live_until(&tx, timer.due);
        fire_due(&tx, timer.kind, timer.subject);
    }
    live_until(&tx, until);
    return write_end(&tx, true, NULL);
}
