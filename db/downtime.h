/* The periods in which all clocks stop, and the times of the last heartbeat and poll. */
#pragma once

#include "db/db.h"

#define STILL_GOING G_MAXINT64

typedef enum {
    DOWNTIME_PAUSE,
    DOWNTIME_OUTAGE,
    DOWNTIME_MAIL,
    DOWNTIME_MAILBOX,
    DOWNTIME_STORAGE
} DowntimeKind;

/* `ends` may be STILL_GOING. */
void db_downtime_add(Db *db, DowntimeKind kind, Time begins, Time ends);

/* The same, but one of that kind that reaches `begins` is made longer instead. Returns when the
 * whole stretch began. */
Time db_downtime_cover(Db *db, DowntimeKind kind, Time begins, Time ends);

/* When the one that is still going began, or 0. */
Time db_downtime_since(Db *db, DowntimeKind kind);

/* Ends the one that is still going. Returns whether there was one. */
bool db_downtime_end(Db *db, DowntimeKind kind, Time now);

/* Forgets what lies after `now`, but not what is still going. */
void db_downtime_rewind(Db *db, Time now);

/* [{kind, begins, ends}], the last first. `ends` is null while it lasts. */
json_t *db_downtimes(Db *db, int most);

/* Visits, in no order, the downtime and the member's leave that end after `after`. */
void db_stops(Db *db, Id member, Time after,
              void (*visit)(Time begins, Time ends, bool mail, void *data), void *data);

/* The clock's offset is the daemon's, in microseconds: see daemon/base/steady_clock.h. */
typedef enum { MOMENT_HEARTBEAT, MOMENT_POLL, MOMENT_CLOCK_OFFSET } MomentKind;

/* 0 if it never was. */
Time db_moment(Db *db, MomentKind moment);
void db_moment_set(Db *db, MomentKind moment, Time at);

/* No mail is made, settled or next tried after `now`. */
void db_mail_rewind(Db *db, Time now);
