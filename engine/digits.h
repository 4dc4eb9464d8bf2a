/* A whole number as text, for where printf is too slow. */
#pragma once

#include <glib.h>

enum { DIGITS_ROOM = 21 };

/* Returns the digits, which end where `room` does. */
static inline const char *digits_of(gint64 number, char room[DIGITS_ROOM])
{
    char *start = room + DIGITS_ROOM - 1;
    *start = '\0';
    guint64 rest = number < 0 ? -(guint64)number : (guint64)number;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        *--start = '-';
    return start;
}
