#include "daemon/club/leave.h"

#include "daemon/club/desk.h"
#include "daemon/model/day.h"
#include "daemon/model/leave.h"
#include "db/clock.h"
#include "engine/contest/clock.h"

enum { FURTHEST_AHEAD = 366 * DAY };

static bool find_period(const WriteTx *tx, Id member, const char *date, int days, Stop *period,
                        GError **error)
{
    /* Like a move, a polled mail counts from when it arrived. */
    *period = (Stop){tx->arrived, tx->arrived + (gint64)days * DAY};
    if (!date || !*date)
        return true;
    Time begins = day_read(tx->club, tx->db, member, date, 0, error);
    if (!begins)
        return false;
    if (days_later(tx->club, tx->db, member, begins, 1) <= tx->now ||
        begins > tx->now + FURTHEST_AHEAD)
        return refuse(error, REFUSED_BY_RULES, "leave.date_out_of_reach", NULL);
    if (begins > tx->now)
        *period = (Stop){begins, days_later(tx->club, tx->db, member, begins, days)};
    return true;
}

static bool check_no_overlap(const WriteTx *tx, Id member, Stop period, GError **error)
{
    g_autoptr(GArray) later = db_leaves(tx->db, member, period.begins);
    const Leave *next = later->len ? &g_array_index(later, Leave, 0) : NULL;
    if (!next || next->begins >= period.ends)
        return true;
    return refuse(error, REFUSED_BY_RULES, "leave.overlaps", "{s:o, s:o}", "begins",
                  phrase_time(next->begins), "ends", phrase_time(next->ends));
}

static bool check_days_left(const WriteTx *tx, Stop period, int days, GError **error)
{
    int last = club_year(tx->club, period.ends);
    for (int year = club_year(tx->club, period.begins); year <= last; year++) {
        int left = leave_days_left(tx->club, tx->db, tx->member, year);
        if (leave_days_in_year(tx->club, period.begins, days, year) > left)
            return refuse(error, REFUSED_BY_RULES, "leave.too_few_days", "{s:i, s:i}", "count",
                          left, "year", year);
    }
    return true;
}

static bool add_leave(WriteTx *tx, Id member, const char *date, gint64 days, bool granted,
                      GError **error)
{
    if (days < 1 || days > LONGEST_LEAVE)
        return refuse(error, REFUSED_BY_RULES, "leave.days", "{s:i}", "most", LONGEST_LEAVE);
    Stop period = {0};
    if (!find_period(tx, member, date, (int)days, &period, error) ||
        !check_no_overlap(tx, member, period, error) ||
        (!granted && !check_days_left(tx, period, (int)days, error)))
        return false;
    db_leave_add(tx->db, member, period.begins, period.ends, (int)days, granted);
    return true;
}

bool club_take_leave(WriteTx *tx, gint64 days, GError **error)
{
    return club_book_leave(tx, NULL, days, error);
}

bool club_book_leave(WriteTx *tx, const char *date, gint64 days, GError **error)
{
    return add_leave(tx, tx->member, date, days, false, error);
}

bool club_grant_leave(WriteTx *tx, Id member, const char *date, gint64 days, const char *reason,
                      GError **error)
{
    g_autofree char *why = organiser_reason(tx, reason, error);
    if (!why || !add_leave(tx, member, date, days, true, error))
        return false;
    club_journal(tx, phrase("leave.deed_granted", "{s:i}", "count", (int)days), member, why);
    return true;
}

static bool end_leave(WriteTx *tx, const Leave *leave)
{
    Stop period = {leave->begins, leave->ends};
    db_leave_shorten(tx->db, leave->id, tx->now, leave_cost(period, leave->days, tx->now));
    db_clocks_wake_member(tx->db, tx->member, tx->now);
    return true;
}

bool club_come_back(WriteTx *tx, GError **error)
{
    Time until = db_leave_until(tx->db, tx->member, tx->now);
    if (!until)
        return refuse(error, REFUSED_BY_RULES, "leave.not_away", NULL);
    g_autoptr(GArray) leaves = db_leaves(tx->db, tx->member, tx->now);
    EACH_OF(Leave, leave, leaves)
        if (leave->ends <= until)
            end_leave(tx, leave);
    return true;
}

bool club_cancel_leave(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(GArray) leaves = db_leaves(tx->db, tx->member, tx->now);
    EACH_OF(Leave, leave, leaves)
        if (leave->id == id)
            return end_leave(tx, leave);
    return refuse(error, REFUSED_NOT_FOUND, "leave.not_found", NULL);
}

void club_forget_leave(WriteTx *tx, Id member)
{
    db_leave_forget(tx->db, member);
    db_clocks_wake_member(tx->db, member, tx->now);
}
