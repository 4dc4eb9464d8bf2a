/* A date with a time, as a form or a program gives it. */
#pragma once

#include "daemon/store/club.h"

/* Reads "2027-06-30T20:00" in `zone`, or any whole ISO 8601 time. "" gives 0. */
bool moment_read(const char *text, GTimeZone *zone, Time *moment, GError **error);

/* The value of a datetime-local field; "" for 0. */
json_t *moment_for_field(Time moment, GTimeZone *zone);
