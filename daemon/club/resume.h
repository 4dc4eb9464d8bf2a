/* Taking up play from a backup. */
#pragma once

#include "daemon/core/act.h"

/* Ends every reply token, since turn N may now be another position than the one that was mailed,
 * and mails the open turns and invitations again. */
bool club_resume_from_backup(Act *act, GError **error);
