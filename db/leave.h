/* Members' leave. It runs from `begins` up to `ends`, and nothing has to happen at either. */
#pragma once

#include "db/db.h"

/* When a member who is on leave at `now` comes back, or 0 if they are not on leave. */
Time db_leave_until(Db *db, Id member, Time now);

typedef struct {
    Id id, member;
    Time begins, ends;
    int days;
    bool granted; /* by an organiser, so it uses none of the member's own days */
} Leave;

/* An array of Leave: the member's that end after `after`, the earliest first. */
GArray *db_leaves(Db *db, Id member, Time after);

GArray *db_leaves_of_all(Db *db, Time after, int most);

void db_leave_add(Db *db, Id member, Time begins, Time ends, int days, bool granted);

/* With no days, it is removed. */
void db_leave_shorten(Db *db, Id leave, Time ends, int days);

void db_leave_forget(Db *db, Id member);
