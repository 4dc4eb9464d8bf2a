/* Checking and tidying the small values that people give us. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Valid UTF-8 on one line: each run of white space or control characters becomes one space, and
 * none is left at the ends. NULL gives "". */
char *input_line(const char *text);

/* Whether it is a bare address that can go into a header and an SMTP command as it is. */
bool input_is_address(const char *text);

/* Reads "90s", "5m", "12h" or "3d". */
bool input_seconds(const char *text, gint64 *seconds);

/* A zone of the tz database, such as Europe/Amsterdam, or NULL. */
GTimeZone *input_zone(const char *name);

/* "2027-01-04T19:00:00Z" */
char *text_from_time(gint64 seconds);

/* 0 for anything but a whole number above 0. */
gint64 input_count(const char *text);
