/* A tournament's day has come. With too few players it is called off. */
#include "daemon/club/scheduler.h"
#include "daemon/club/tournament_play.h"
#include "daemon/club/tournaments.h"

static bool start(WriteTx *tx, Id tournament, GError **error)
{
    if (club_tournament_start(tx, tournament, error))
        return true;
    if (!refusal_is(*error, "tournament.too_few"))
        return false;
    g_clear_error(error);
    return club_tournament_cancel(tx, tournament, error);
}

const Timer timer_tournament = {start};
