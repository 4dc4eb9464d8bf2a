/* Counting leave against the days that a member has each year. Years are the club's. */
#pragma once

#include "daemon/model/day.h"

/* How many of the `days` days from `begins` count for that year: those whose middle lies in it. */
int leave_days_in_year(const Club *club, Time begins, int days, int year);

/* What the member has neither taken nor booked of that year's days. */
int leave_days_left(const Club *club, Db *db, Id member, int year);
