/* The club's time. It is the system clock's, except that a jump of that clock is followed only
 * after it has lasted for a while. Until then, time goes on by the machine's uptime. So a system
 * clock that is a year ahead for some seconds expires no invitation and dates no mail. */
#pragma once

#include "db/db.h"

/* Both clocks at one moment, in microseconds. */
typedef struct {
    gint64 system, uptime;
} ClockSample;

ClockSample clock_sample(void);

/* All zero is a clock that takes the system's time when it is first read. Threads may share one. */
typedef struct {
    GMutex lock;
    gint64 offset;          /* the club's time minus the uptime */
    gint64 jump, jumped_at; /* how far the system clock is ahead, and since which uptime */
} SteadyClock;

Time steady_clock_read(SteadyClock *clock, ClockSample sample);

/* The offset lets another process on this machine keep the same time. */
gint64 steady_clock_offset(SteadyClock *clock);
void steady_clock_set_offset(SteadyClock *clock, gint64 offset);
