/* An invitation or offer has waited long enough. */
#include "daemon/club/invitations.h"
#include "daemon/club/scheduler.h"

static bool expire(WriteTx *tx, Id invitation, GError **error)
{
    club_invitation_expire(tx, invitation);
    return true;
}

const Timer timer_invitation = {expire};
