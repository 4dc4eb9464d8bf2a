/* What the club does by itself when its time comes. db_timer_set() sets a timer, and a table in
 * scheduler.c names the function for each kind. */
#pragma once

#include "daemon/store/write_tx.h"

/* Stores the heartbeat if that is due, and fires some timers, those due longest first. Returns
 * whether it did anything. */
bool scheduler_step(Club *club);

/* For a club with a fixed time: moves that on to `until` as if the daemon ran all the while, so
 * that each timer fires at its own time and no outage is seen. False if it could not be stored. */
bool scheduler_run_until(Club *club, Time until);
