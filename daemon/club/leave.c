#include "daemon/club/leave.h"

#include "daemon/core/day.h"
#include "daemon/core/leave_days.h"
#include "db/clock.h"
#include "engine/contest/clock.h"

enum { FURTHEST_AHEAD = 366 * DAY };

static bool find_period(const Act *act, Id member, const char *date, int days, Stop *period,
                        GError **error)
{
    /* Like a move, a polled mail counts from when it arrived. */
    *period = (Stop){act->arrived, act->arrived + (gint64)days * DAY};
    if (!date || !*date)
        return true;
    Time begins = day_read(act->club, act->db, member, date, 0, error);
    if (!begins)
        return false;
    if (days_later(act->club, act->db, member, begins, 1) <= act->now ||
        begins > act->now + FURTHEST_AHEAD)
        return refuse(error, REFUSED_BY_RULES, "leave.date_out_of_reach", NULL);
    if (begins > act->now)
        *period = (Stop){begins, days_later(act->club, act->db, member, begins, days)};
    return true;
}

static bool check_no_overlap(const Act *act, Id member, Stop period, GError **error)
{
    json_auto_t *later = db_leaves(act->db, member, period.begins);
    const json_t *next = json_array_get(later, 0);
    if (!next || field_int(next, "begins") >= period.ends)
        return true;
    return refuse(error, REFUSED_BY_RULES, "leave.overlaps", "{s:o, s:o}", "begins",
                  phrase_time(field_int(next, "begins")), "ends",
                  phrase_time(field_int(next, "ends")));
}

static bool check_days_left(const Act *act, Stop period, int days, GError **error)
{
    int last = club_year(act->club, period.ends);
    for (int year = club_year(act->club, period.begins); year <= last; year++) {
        int left = leave_days_left(act->club, act->db, act->member, year);
        if (leave_days_in_year(act->club, period.begins, days, year) > left)
            return refuse(error, REFUSED_BY_RULES, "leave.too_few_days", "{s:i, s:i}", "count",
                          left, "year", year);
    }
    return true;
}

static bool add_leave(Act *act, Id member, const char *date, gint64 days, bool granted,
                      GError **error)
{
    if (days < 1 || days > LONGEST_LEAVE)
        return refuse(error, REFUSED_BY_RULES, "leave.days", "{s:i}", "most", LONGEST_LEAVE);
    Stop period = {0};
    if (!find_period(act, member, date, (int)days, &period, error) ||
        !check_no_overlap(act, member, period, error) ||
        (!granted && !check_days_left(act, period, (int)days, error)))
        return false;
    db_leave_add(act->db, member, period.begins, period.ends, (int)days, granted);
    return true;
}

bool club_take_leave(Act *act, gint64 days, GError **error)
{
    return club_book_leave(act, NULL, days, error);
}

bool club_book_leave(Act *act, const char *date, gint64 days, GError **error)
{
    return add_leave(act, act->member, date, days, false, error);
}

bool club_add_free_leave(Act *act, Id member, const char *date, gint64 days, GError **error)
{
    return add_leave(act, member, date, days, true, error);
}

static bool end_leave(Act *act, const json_t *leave)
{
    Stop period = {field_int(leave, "begins"), field_int(leave, "ends")};
    db_leave_shorten(act->db, field_int(leave, "id"), act->now,
                     leave_cost(period, (int)field_int(leave, "days"), act->now));
    db_clocks_wake_member(act->db, act->member, act->now);
    return true;
}

bool club_come_back(Act *act, GError **error)
{
    Time until = db_leave_until(act->db, act->member, act->now);
    if (!until)
        return refuse(error, REFUSED_BY_RULES, "leave.not_away", NULL);
    json_auto_t *leaves = db_leaves(act->db, act->member, act->now);
    EACH_ITEM(leave, leaves)
        if (field_int(leave, "ends") <= until)
            end_leave(act, leave);
    return true;
}

bool club_cancel_leave(Act *act, Id id, GError **error)
{
    json_auto_t *leaves = db_leaves(act->db, act->member, act->now);
    EACH_ITEM(leave, leaves)
        if (field_int(leave, "id") == id)
            return end_leave(act, leave);
    return refuse(error, REFUSED_NOT_FOUND, "leave.not_found", NULL);
}

void club_forget_leave(Act *act, Id member)
{
    db_leave_forget(act->db, member);
    db_clocks_wake_member(act->db, member, act->now);
}
