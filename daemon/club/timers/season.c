/* The end of a ladder's season. */
#include "daemon/club/rungs.h"
#include "daemon/club/scheduler.h"

static bool fire(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
    return ladder != NULL;
}

const Timer timer_season = {fire};
