/* Sends a turn mail that waited for room in its reader's share. The subject is the game. */
#include "daemon/club/notify.h"
#include "daemon/club/scheduler.h"

static bool fire(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (game && !game->row.ending)
        club_notify_turn_again(tx, game);
    return game != NULL;
}

const Timer timer_turn_mail = {fire};
