/* Days of the calendar, as a date field sends them. */
#pragma once

#include "daemon/store/club.h"

/* That hour of a day such as "2026-03-17" in the member's zone (the club's for 0), or 0. */
Time day_read(const Club *club, Db *db, Id member, const char *day, int hour, GError **error);

/* The day on which an instant falls there. */
char *day_of(const Club *club, Db *db, Id member, Time at);

/* The same time of day there, so many days on; G_MAXINT64 past the calendar's end. */
Time days_later(const Club *club, Db *db, Id member, Time from, int days);

/* The year of an instant, and the start of a year, in the club's zone. */
int club_year(const Club *club, Time at);
Time club_new_year(const Club *club, int year);

/* That hour of the first day of a month in the club's zone. The month is `months` after the one in
 * which `at` falls, and may be before it. */
Time club_month_start(const Club *club, Time at, int months, int hour);
