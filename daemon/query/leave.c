#include "daemon/query/leave.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/leave.h"
#include "daemon/query/clock.h"
#include "daemon/query/desk.h"
#include "db/downtime.h"
#include "db/leave.h"
#include "db/member.h"

enum { LEAVES_SHOWN = 200, DOWNTIMES_SHOWN = 10 };

static json_t *leaves_shown(ReadTx *tx, const GArray *leaves, bool with_names)
{
    json_t *shown = json_array();
    EACH_OF(Leave, leave, leaves) {
        g_autoptr(Member) member = with_names ? db_member(tx->db, leave->member) : NULL;
        json_array_append_new(
            shown, json_pack("{s:I, s:I, s:I, s:i, s:b, s:s*, s:b}", "id", (json_int_t)leave->id,
                             "begins", (json_int_t)leave->begins, "ends", (json_int_t)leave->ends,
                             "days", leave->days, "granted", leave->granted, "name",
                             member ? member->name : NULL, "begun", leave->begins <= tx->now));
    }
    return shown;
}

json_t *query_leave(ReadTx *tx)
{
    Db *db = tx->db;
    Id me = tx->asker;
    int year = club_year(tx->club, tx->now);
    g_autoptr(GArray) leaves = db_leaves(db, me, tx->now);
    return json_pack(
        "{s:i, s:i, s:i, s:i, s:I, s:o}", "year", year, "days_a_year",
        club_rule(db, RULE_LEAVE_DAYS), "days_left", leave_days_left(tx->club, db, me, year),
        "days_left_next_year", leave_days_left(tx->club, db, me, year + 1), "away_until",
        (json_int_t)db_leave_until(db, me, tx->now), "leave", leaves_shown(tx, leaves, false));
}

json_t *query_club_time(ReadTx *tx, GError **error)
{
    Db *db = tx->db;
    if (!query_needs_organiser(tx, error))
        return NULL;
    g_autoptr(GArray) leaves = db_leaves_of_all(db, tx->now, LEAVES_SHOWN);
    return json_pack("{s:I, s:o, s:o}", "paused_since",
                     (json_int_t)db_downtime_since(db, DOWNTIME_PAUSE), "leave",
                     leaves_shown(tx, leaves, true), "downtime", db_downtimes(db, DOWNTIMES_SHOWN));
}

static void rewrite_times(json_t *object)
{
    static const char *const NAMES[] = {"away_until", "paused_since", "begins", "ends"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (json_object_get(object, NAMES[i]))
            json_object_set_new(object, NAMES[i], json_from_time(field_int(object, NAMES[i])));
}

json_t *times_as_text(json_t *answer)
{
    rewrite_times(answer);
    EACH_ITEM(leave, json_object_get(answer, "leave"))
        rewrite_times(leave);
    EACH_ITEM(downtime, json_object_get(answer, "downtime"))
        rewrite_times(downtime);
    return answer;
}
