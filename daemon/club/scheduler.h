/* What the club does by itself when its time comes. Each file in timers/ is one kind: NAME.c
 * defines `const Timer timer_NAME`, and db_timer_set(db, "NAME", subject, due) sets one. */
#pragma once

#include "daemon/store/write_tx.h"

typedef struct {
    /* Runs as the club, in a part of an act, with the timer already removed. If it fails, that is
     * logged and it is tried again later. */
    bool (*fire)(WriteTx *tx, Id subject, GError **error);
} Timer;

/* Stores the heartbeat if that is due, and fires some timers, those due longest first. Returns
 * whether it did anything. */
bool scheduler_step(Club *club);

/* For a club with a fixed time: moves that on to `until` as if the daemon ran all the while, so
 * that each timer fires at its own time and no outage is seen. False if it could not be stored. */
bool scheduler_run_until(Club *club, Time until);
