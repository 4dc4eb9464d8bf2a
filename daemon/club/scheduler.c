#include "daemon/club/scheduler.h"

#include "daemon/base/log.h"
#include "daemon/club/downtime.h"
#include "daemon/store/read_tx.h"
#include "db/downtime.h"
#include "db/timer.h"

#define LISTED(name) extern const Timer timer_##name;
#include "timers.inc"
#undef LISTED

static const struct {
    const char *name;
    const Timer *timer;
} TIMERS[] = {
#define LISTED(name) {#name, &timer_##name},
#include "timers.inc"
    {NULL},
};

/* Enough to share a sync among many, and few enough not to keep a move waiting. */
enum { TIMERS_AN_ACT = 32 };

static bool fire(WriteTx *tx, const char *kind, Id subject, GError **error)
{
    for (size_t i = 0; TIMERS[i].name; i++)
        if (g_str_equal(TIMERS[i].name, kind))
            return TIMERS[i].timer->fire(tx, subject, error);
    return false;
}

static void fire_due(WriteTx *tx, const json_t *due)
{
    const char *kind = field_text(due, "kind");
    Id subject = field_int(due, "subject");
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
    json_auto_t *due = db_timer_next(tx.db, tx.now);
    return due || heartbeat_is_due(tx.db, tx.now);
}

bool scheduler_step(Club *club)
{
    if (!anything_due(club))
        return false;
    club_has_room(club); /* if not, the clocks are stopped before a timer can fire */
    WriteTx tx = write_begin(club, 0);
    if (heartbeat_is_due(tx.db, tx.now))
        club_heartbeat(&tx);
    for (int i = 0; i < TIMERS_AN_ACT; i++) {
        json_auto_t *due = db_timer_next(tx.db, tx.now);
        if (!due)
            break;
        fire_due(&tx, due);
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
    for (json_t *due = NULL; (due = db_timer_next(tx.db, until)); json_decref(due)) {
        live_until(&tx, field_int(due, "due"));
        fire_due(&tx, due);
    }
    live_until(&tx, until);
    return write_end(&tx, true, NULL);
}
