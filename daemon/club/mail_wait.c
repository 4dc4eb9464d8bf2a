#include "daemon/club/mail_wait.h"

#include "daemon/club/owe.h"
#include "db/clock.h"
#include "db/downtime.h"

/* Their clocks run again, so their players must hear of it. */
static void owe_turns_given_up(Act *act, Time since)
{
    json_auto_t *games = db_turns_given_up(act->db, since);
    EACH_ITEM(row, games) {
        g_autoptr(Game) game = game_load(act->db, field_int(row, "id"), NULL);
        if (game)
            club_owe_turn(act, game);
    }
}

void club_credit_mail_wait(Act *act, Time began, bool server_down)
{
    Time down_since = db_downtime_since(act->db, DOWNTIME_MAIL);
    if (server_down && !down_since) {
        db_downtime_add(act->db, DOWNTIME_MAIL, began, STILL_GOING);
    } else if (down_since && !server_down) {
        db_downtime_end(act->db, DOWNTIME_MAIL, act->now);
        db_clocks_wake_parked(act->db, act->now);
        owe_turns_given_up(act, down_since);
    }
}
