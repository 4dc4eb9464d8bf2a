#include "engine/contest/clock.h"

#include <string.h>

enum { LONGEST = 365 * 86400 };

static bool take_word(const char **text, const char *word)
{
    bool there = g_str_has_prefix(*text, word);
    *text += there ? strlen(word) : 0;
    return there;
}

static bool take_time(const char **text, gint64 *seconds)
{
    static const char UNITS[] = "smhd";
    static const int LENGTHS[] = {1, 60, 3600, 86400};
    size_t digits = strspn(*text, "0123456789");
    const char *unit = (*text)[digits] ? strchr(UNITS, (*text)[digits]) : NULL;
    if (digits < 1 || digits > 8 || !unit)
        return false;
    *seconds = g_ascii_strtoll(*text, NULL, 10) * LENGTHS[unit - UNITS];
    *text += digits + 1;
    return *seconds <= LONGEST;
}

bool clock_parse(const char *text, Clock *clock, GError **error)
{
    const char *rest = text;
    bool read = false;
    *clock = (Clock){CLOCK_NONE};
    if (take_word(&rest, "move=")) {
        clock->kind = CLOCK_MOVE;
        read = take_time(&rest, &clock->start) && clock->start;
    } else if (take_word(&rest, "bank=")) {
        clock->kind = CLOCK_BANK;
        read = take_time(&rest, &clock->start) && clock->start && take_word(&rest, "+") &&
               take_time(&rest, &clock->added);
    } else {
        read = take_word(&rest, "none");
    }
    return (read && !*rest) ||
           refuse(error, REFUSED_BY_RULES, "clock.unreadable", "{s:s}", "clock", text);
}
