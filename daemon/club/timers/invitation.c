/* An invitation or offer has waited long enough. */
#include "daemon/club/invitations.h"
#include "daemon/club/scheduler.h"

static bool expire(Act *act, Id invitation, GError **error)
{
    club_invitation_expire(act, invitation);
    return true;
}

const Timer timer_invitation = {expire};
