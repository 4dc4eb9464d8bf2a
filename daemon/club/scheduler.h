/* What the club does by itself when its time comes. Each file in timers/ is one kind: NAME.c
 * defines `const Timer timer_NAME`, and db_timer_set(db, "NAME", subject, due) sets one. */
#pragma once

#include "daemon/core/act.h"

typedef struct {
    /* Runs as the club, in an act of its own, with the timer already removed. If it fails, that is
     * logged and it is tried again later. */
    bool (*fire)(Act *act, Id subject, GError **error);
} Timer;

/* Fires the timer that has been due longest. Returns whether there was one. */
bool scheduler_step(Club *club);
