#include "engine/contest/clock.h"

#include <string.h>

enum { A_DAY = 86400, LONGEST = 365 * A_DAY };

static const int LENGTHS[] = {1, 60, 3600, A_DAY};

static bool take_word(const char **text, const char *word)
{
    bool there = g_str_has_prefix(*text, word);
    *text += there ? strlen(word) : 0;
    return there;
}

static bool take_time(const char **text, gint64 *seconds)
{
    static const char UNITS[] = "smhd";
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

gint64 clock_ran(const Stop *stops, size_t count, gint64 from, gint64 until)
{
    gint64 ran = 0;
    for (size_t i = 0; i < count && stops[i].begins < until; i++) {
        ran += MAX(stops[i].begins - from, 0);
        from = MAX(from, stops[i].ends);
    }
    return ran + MAX(until - from, 0);
}

gint64 clock_runs_out(const Stop *stops, size_t count, gint64 from, gint64 seconds)
{
    for (size_t i = 0; i < count && stops[i].begins <= from + seconds; i++) {
        seconds -= MAX(stops[i].begins - from, 0);
        from = MAX(from, stops[i].ends);
    }
    return from + seconds;
}

gint64 clock_after_move(const Clock *clock, gint64 left)
{
    if (clock->kind != CLOCK_BANK)
        return clock->start;
    return MIN(MAX(left, 0) + clock->added, clock->start);
}

gint64 clock_reminder_lead(gint64 turn_time, int part, gint64 most)
{
    return MIN((turn_time + part - 1) / part, most);
}

int leave_cost(Stop leave, int days, gint64 back)
{
    if (back <= leave.begins)
        return 0;
    /* Summer time can make a booked day 25 hours long. A day that has begun still counts. */
    return (int)CLAMP(days - (leave.ends - back) / A_DAY, 1, days);
}

json_t *clock_span_phrase(gint64 seconds)
{
    static const char *const CODES[] = {"clock.seconds", "clock.minutes", "clock.hours",
                                        "clock.days"};
    size_t unit = G_N_ELEMENTS(LENGTHS) - 1;
    while (unit && seconds < LENGTHS[unit])
        unit--;
    json_t *parts = json_pack(
        "[o]", phrase(CODES[unit], "{s:I}", "count", (json_int_t)seconds / LENGTHS[unit]));
    json_int_t rest = unit ? seconds % LENGTHS[unit] / LENGTHS[unit - 1] : 0;
    if (rest)
        json_array_append_new(parts, phrase(CODES[unit - 1], "{s:I}", "count", rest));
    return parts;
}

json_t *clock_phrase(const Clock *clock)
{
    if (clock->kind == CLOCK_NONE)
        return phrase("clock.none", NULL);
    if (clock->kind == CLOCK_MOVE)
        return phrase("clock.move", "{s:o}", "start", clock_span_phrase(clock->start));
    return phrase("clock.bank", "{s:o, s:o}", "start", clock_span_phrase(clock->start), "added",
                  clock_span_phrase(clock->added));
}
