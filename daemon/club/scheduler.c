#include "daemon/club/scheduler.h"

#include "daemon/core/log.h"
#include "daemon/core/reading.h"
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

static bool fire(Act *act, const char *kind, Id subject, GError **error)
{
    for (size_t i = 0; TIMERS[i].name; i++)
        if (g_str_equal(TIMERS[i].name, kind))
            return TIMERS[i].timer->fire(act, subject, error);
    return false;
}

static void fire_next(Act *act)
{
    json_auto_t *due = db_timer_next(act->db, act->now);
    if (!due)
        return;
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
    return due != NULL;
}

bool scheduler_step(Club *club)
{
    if (!anything_due(club))
        return false;
    Act act = act_begin(club, 0);
    fire_next(&act);
    return act_end(&act, true, NULL);
}
