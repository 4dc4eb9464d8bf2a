#include "daemon/model/leave.h"

#include "daemon/model/club_rules.h"
#include "db/leave.h"

int leave_days_in_year(const Club *club, Time begins, int days, int year)
{
    Time first = club_new_year(club, year), next = club_new_year(club, year + 1);
    int count = 0;
    for (Time middle = begins + DAY / 2; days > 0; days--, middle += DAY)
        count += middle >= first && middle < next;
    return count;
}

int leave_days_left(const Club *club, Db *db, Id member, int year)
{
    int left = club_rule(db, RULE_LEAVE_DAYS);
    g_autoptr(GArray) leaves = db_leaves(db, member, club_new_year(club, year) - DAY);
    EACH_OF(Leave, leave, leaves)
        if (!leave->granted)
            left -= leave_days_in_year(club, leave->begins, leave->days, year);
    return MAX(left, 0);
}
