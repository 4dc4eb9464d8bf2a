/* Sends a turn mail that waited for room in its reader's share. The subject is the game. */
#include "daemon/club/owe.h"
#include "daemon/club/scheduler.h"

static bool fire(Act *act, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(act->db, id, error);
    if (game && !game->row.ending)
        club_owe_turn_again(act, game);
    return game != NULL;
}

const Timer timer_turn_mail = {fire};
