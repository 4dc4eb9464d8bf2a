/* An application that was never confirmed, never decided or turned down is forgotten. */
#include "daemon/club/joining.h"
#include "daemon/club/scheduler.h"

static bool fire(WriteTx *tx, Id applicant, GError **error)
{
    club_join_forget(tx, applicant);
    return true;
}

const Timer timer_applicant = {fire};
