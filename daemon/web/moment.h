/* A date and a time of day, as a datetime-local field or a program gives it. */
#pragma once

#include "db/db.h"

/* Reads "2027-06-30T20:00" in `zone`, or any whole ISO 8601 time. "" and NULL give 0. */
bool moment_read(const char *text, GTimeZone *zone, Time *moment, GError **error);

/* The field's value; "" for 0. */
json_t *moment_for_field(Time moment, GTimeZone *zone);
