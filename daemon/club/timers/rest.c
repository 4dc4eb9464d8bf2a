/* Takes those who have rested too long off a ladder. */
#include "daemon/club/rungs.h"
#include "daemon/club/scheduler.h"
#include "db/timer.h"

static bool fire(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
    if (!ladder)
        return false;
    Time next = tx->now + DAY; /* an organiser may shorten the rest meanwhile */
    json_auto_t *rungs = db_rungs(tx->db, id);
    EACH_ITEM(rung, rungs) {
        if (!field_flag(rung, "rested") || ladder->closed)
            continue;
        Time ends = ladder_rest_ends(tx->db, field_int(rung, "rested"));
        if (ends > tx->now) {
            next = MIN(next, ends);
            db_timer_set(tx->db, REST_TIMER, id, next);
        } else {
            club_rung_step(tx, ladder, STEP_LAPSE, field_int(rung, "member"));
            club_notify_about_ladder(tx, ladder, field_int(rung, "member"), "off-ladder", NULL);
        }
    }
    return true;
}

const Timer timer_rest = {fire};
