/* Taking up play from a backup. */
#pragma once

#include "daemon/store/write_tx.h"

/* Ends every reply token, since turn N may now be another position than the one that was mailed,
 * and mails the open turns and invitations again. */
bool club_resume_from_backup(WriteTx *tx, GError **error);
