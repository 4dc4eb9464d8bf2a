#include "daemon/club/scheduler.h"

#include "daemon/club/downtime.h"
#include "daemon/core/log.h"
#include "daemon/core/reading.h"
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

static bool fire(Act *act, const char *kind, Id subject, GError **error)
{
    for (size_t i = 0; TIMERS[i].name; i++)
        if (g_str_equal(TIMERS[i].name, kind))
            return TIMERS[i].timer->fire(act, subject, error);
    return false;
}

static void fire_due(Act *act, const json_t *due)
{
    const char *kind = field_text(due, "kind");
    Id subject = field_int(due, "subject");
    db_timer_set(act->db, kind, subject, 0);
    g_autoptr(GError) error = NULL;
    act_part_begin(act);
    if (act_part_end(act, fire(act, kind, subject, &error)))
        return;
    /* One damaged game must not hold up every other timer. */
    log_event("timer %s for %" G_GINT64_FORMAT " failed: %s", kind, subject,
              error ? error->message : "no such kind");
    db_timer_set(act->db, kind, subject, act->now + HOUR);
}

static bool anything_due(Club *club)
{
    g_auto(Reading) reading = reading_begin(club, 0);
    json_auto_t *due = db_timer_next(reading.db, reading.now);
    return due || heartbeat_is_due(reading.db, reading.now);
}

bool scheduler_step(Club *club)
{
    if (!anything_due(club))
        return false;
    club_has_room(club); /* if not, the clocks are stopped before a timer can fire */
    Act act = act_begin(club, 0);
    if (heartbeat_is_due(act.db, act.now))
        club_heartbeat(&act);
    for (int i = 0; i < TIMERS_AN_ACT; i++) {
        json_auto_t *due = db_timer_next(act.db, act.now);
        if (!due)
            break;
        fire_due(&act, due);
    }
    return act_end(&act, true, NULL);
}

static void live_until(Act *act, Time time)
{
    act->club->fixed_time = act->now = act->arrived = MAX(act->now, time);
    db_moment_set(act->db, MOMENT_HEARTBEAT, act->now);
}

bool scheduler_run_until(Club *club, Time until)
{
    g_assert(club->fixed_time);
    Act act = act_begin(club, 0);
    club_heartbeat(&act);
    for (json_t *due = NULL; (due = db_timer_next(act.db, until)); json_decref(due)) {
        live_until(&act, field_int(due, "due"));
        fire_due(&act, due);
    }
    live_until(&act, until);
    return act_end(&act, true, NULL);
}
