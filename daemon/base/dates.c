#include "daemon/base/dates.h"

#include "daemon/base/catalogue.h"

enum { DAY = 24 * 60 * 60, DAYS_TO_1970 = 719163 };
/* The years 1000 to 9999, with a day to spare for any zone. */
static const gint64 EARLIEST = -30610137600, LATEST = 253402214399;

static const char *const WEEKDAYS[] = {"general.monday",   "general.tuesday", "general.wednesday",
                                       "general.thursday", "general.friday",  "general.saturday",
                                       "general.sunday"};
static const char *const MONTHS[] = {"general.january", "general.february", "general.march",
                                     "general.april",   "general.may",      "general.june",
                                     "general.july",    "general.august",   "general.september",
                                     "general.october", "general.november", "general.december"};

typedef struct {
    GDate date;
    int second; /* of the day */
    const char *zone;
} Moment;

static Moment moment_in(GTimeZone *zone, gint64 seconds)
{
    Moment moment = {.zone = "UTC"};
    seconds = CLAMP(seconds, EARLIEST, LATEST);
    if (zone) {
        int interval = g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, seconds);
        seconds += g_time_zone_get_offset(zone, interval);
        moment.zone = g_time_zone_get_abbreviation(zone, interval);
    }
    seconds += (gint64)DAYS_TO_1970 * DAY;
    g_date_set_julian(&moment.date, (guint32)(seconds / DAY));
    moment.second = (int)(seconds % DAY);
    return moment;
}

static void add_zone(GString *out, const Moment *moment)
{
    if (!g_ascii_isalpha(moment->zone[0])) /* many zones are just called "+03" */
        g_string_append(out, "UTC");
    g_string_append(out, moment->zone);
}

static void add_part(GString *out, Language language, const Moment *moment, const char *part)
{
    const GDate *date = &moment->date;
    if (g_str_equal(part, "weekday"))
        g_string_append(
            out, catalogue_word(language, WEEKDAYS[g_date_get_weekday(date) - G_DATE_MONDAY]));
    else if (g_str_equal(part, "day"))
        g_string_append_printf(out, "%d", g_date_get_day(date));
    else if (g_str_equal(part, "month"))
        g_string_append(out,
                        catalogue_word(language, MONTHS[g_date_get_month(date) - G_DATE_JANUARY]));
    else if (g_str_equal(part, "year"))
        g_string_append_printf(out, "%d", g_date_get_year(date));
    else if (g_str_equal(part, "clock"))
        g_string_append_printf(out, "%02d:%02d", moment->second / 3600, moment->second / 60 % 60);
    else if (g_str_equal(part, "zone"))
        add_zone(out, moment);
}

static void add_moment(GString *out, const Locale *locale, const char *code, gint64 seconds)
{
    Moment moment = moment_in(locale->zone, seconds);
    const Sentence *piece = catalogue_wording(locale->language, code)->forms[0];
    for (; piece->hole; piece++) {
        g_string_append(out, piece->text);
        add_part(out, locale->language, &moment, piece->hole[0]);
    }
    g_string_append(out, piece->text);
}

void dates_add_time(GString *out, const Locale *locale, gint64 seconds)
{
    add_moment(out, locale, "general.time", seconds);
}

void dates_add_date(GString *out, const Locale *locale, gint64 seconds)
{
    add_moment(out, locale, "general.date", seconds);
}

void dates_add_iso(GString *out, gint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(CLAMP(seconds, EARLIEST, LATEST));
    g_autofree char *text = g_date_time_format_iso8601(time);
    g_string_append(out, text);
}

const char *dates_month_code(int month)
{
    return MONTHS[month - 1];
}
