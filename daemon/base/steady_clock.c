#include "daemon/base/steady_clock.h"

#include <time.h>

#include "daemon/base/log.h"

static const gint64 SECOND = G_USEC_PER_SEC;

ClockSample clock_sample(void)
{
    struct timespec uptime = {0};
    clock_gettime(CLOCK_BOOTTIME, &uptime); /* unlike the monotonic clock, it runs in a suspend */
    return (ClockSample){g_get_real_time(), uptime.tv_sec * SECOND + uptime.tv_nsec / 1000};
}

/* A jump ahead can't be undone, since it ends invitations and seasons. So the further it goes, the
 * longer it must last: ten minutes and a hundredth of its size, up to a day. */
static gint64 must_last(gint64 jump)
{
    return MIN(10 * SECOND * MINUTE + MAX(jump, 0) / 100, SECOND * DAY);
}

static bool is_small(gint64 difference)
{
    return ABS(difference) <= SECOND * MINUTE;
}

Time steady_clock_read(SteadyClock *clock, ClockSample sample)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&clock->lock);
    gint64 jump = sample.system - (sample.uptime + clock->offset);
    bool follow = !clock->offset || is_small(jump);
    if (!follow && (!clock->jump || !is_small(jump - clock->jump))) {
        clock->jump = jump;
        clock->jumped_at = sample.uptime;
        log_event("the system clock is %" G_GINT64_FORMAT " minutes %s the club's time, which "
                  "follows it if that lasts for %" G_GINT64_FORMAT " minutes",
                  ABS(jump) / SECOND / MINUTE, jump > 0 ? "ahead of" : "behind",
                  must_last(jump) / SECOND / MINUTE);
    }
    if (follow || sample.uptime - clock->jumped_at >= must_last(jump)) {
        clock->offset += jump;
        clock->jump = 0;
    }
    return (sample.uptime + clock->offset) / SECOND;
}

gint64 steady_clock_offset(SteadyClock *clock)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&clock->lock);
    return clock->offset;
}

void steady_clock_set_offset(SteadyClock *clock, gint64 offset)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&clock->lock);
    clock->offset = offset;
    clock->jump = 0;
}
