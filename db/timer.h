/* The times at which the club has something to do. */
#pragma once

#include "db/db.h"

/* In place of any earlier time for that kind and subject; 0 cancels it. */
void db_timer_set(Db *db, const char *kind, Id subject, Time due);

/* The same, but an earlier time stands. It is for a timer that sets itself again if it is early. */
void db_timer_set_by(Db *db, const char *kind, Id subject, Time due);

typedef struct {
    const char *kind; /* interned; NULL if there is no such timer */
    Id subject;
    Time due;
} DueTimer;

/* The timer that has been due longest. */
DueTimer db_timer_next(Db *db, Time now);

/* The timers that never look more than a day ahead, such as a digest's, fire by `due`. */
void db_timers_rewind(Db *db, Time due);
