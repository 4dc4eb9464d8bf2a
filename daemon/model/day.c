#include "daemon/model/day.h"

#include "daemon/model/member.h"

static GTimeZone *zone_of(const Club *club, Db *db, Id id)
{
    g_autoptr(Member) member = db_member(db, id);
    return member_locale(club, member).zone;
}

Time day_read(const Club *club, Db *db, Id member, const char *day, int hour, GError **error)
{
    g_autofree char *text = g_strdup_printf("%sT%02d:00:00", day, hour);
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(text, zone_of(club, db, member));
    if (moment && g_date_time_to_unix(moment) > 0)
        return g_date_time_to_unix(moment);
    return refuse(error, REFUSED_UNREADABLE, "plan.day_unreadable", "{s:s}", "day", day);
}

static GDateTime *local_time(const Club *club, Db *db, Id member, Time at)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(at);
    return utc ? g_date_time_to_timezone(utc, zone_of(club, db, member)) : NULL;
}

char *day_of(const Club *club, Db *db, Id member, Time at)
{
    g_autoptr(GDateTime) local = local_time(club, db, member, at);
    return g_date_time_format(local, "%F");
}

Time days_later(const Club *club, Db *db, Id member, Time from, int days)
{
    g_autoptr(GDateTime) local = local_time(club, db, member, from);
    g_autoptr(GDateTime) later = local ? g_date_time_add_days(local, days) : NULL;
    return later ? g_date_time_to_unix(later) : G_MAXINT64;
}

int club_year(const Club *club, Time at)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(at);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, club->settings->club.timezone);
    return g_date_time_get_year(local);
}

Time club_new_year(const Club *club, int year)
{
    g_autoptr(GDateTime) first =
        g_date_time_new(club->settings->club.timezone, year, 1, 1, 0, 0, 0);
    return g_date_time_to_unix(first);
}

Time club_month_start(const Club *club, Time at, int months, int hour)
{
    GTimeZone *zone = club->settings->club.timezone;
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(at);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
    int month = g_date_time_get_year(local) * 12 + g_date_time_get_month(local) - 1 + months;
    g_autoptr(GDateTime) first = g_date_time_new(zone, month / 12, month % 12 + 1, 1, hour, 0, 0);
    return g_date_time_to_unix(first);
}
