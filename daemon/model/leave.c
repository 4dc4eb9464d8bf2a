#include "daemon/model/leave.h"

#include "daemon/model/club_rules.h"
#include "db/leave.h"

int club_year(const Club *club, Time at)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(at);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, club->settings->club.timezone);
    return g_date_time_get_year(local);
}

static Time new_year(const Club *club, int year)
{
    g_autoptr(GDateTime) first =
        g_date_time_new(club->settings->club.timezone, year, 1, 1, 0, 0, 0);
    return g_date_time_to_unix(first);
}

int leave_days_in_year(const Club *club, Time begins, int days, int year)
{
    Time first = new_year(club, year), next = new_year(club, year + 1);
    int count = 0;
    for (Time middle = begins + DAY / 2; days > 0; days--, middle += DAY)
        count += middle >= first && middle < next;
    return count;
}

int leave_days_left(const Club *club, Db *db, Id member, int year)
{
    int left = club_rule(db, RULE_LEAVE_DAYS);
    json_auto_t *leaves = db_leaves(db, member, new_year(club, year) - DAY);
    EACH_ITEM(leave, leaves)
        if (!field_flag(leave, "granted"))
            left -= leave_days_in_year(club, field_int(leave, "begins"),
                                       (int)field_int(leave, "days"), year);
    return MAX(left, 0);
}
