#include "daemon/web/moment.h"

#include "daemon/base/input.h"
#include "engine/refusal.h"

bool moment_read(const char *text, GTimeZone *zone, Time *moment, GError **error)
{
    g_autofree char *tidy = input_line(text);
    *moment = 0;
    if (!*tidy)
        return true;
    bool in_minutes = strlen(tidy) == strlen("2027-06-30T20:00") && tidy[4] == '-';
    g_autofree char *whole = g_strconcat(tidy, in_minutes ? ":00" : "", NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) read = g_date_time_new_from_iso8601(whole, zone ? zone : utc);
    *moment = read ? g_date_time_to_unix(read) : 0;
    return *moment > 0 || refuse(error, REFUSED_UNREADABLE, "ladder.moment", "{s:s}", "text", tidy);
}

json_t *moment_for_field(Time moment, GTimeZone *zone)
{
    g_autoptr(GDateTime) utc = moment ? g_date_time_new_from_unix_utc(moment) : NULL;
    g_autoptr(GDateTime) local = utc && zone ? g_date_time_to_timezone(utc, zone) : NULL;
    g_autofree char *text = utc ? g_date_time_format(local ? local : utc, "%Y-%m-%dT%H:%M") : NULL;
    return json_string(text ? text : "");
}
