/* Taking back an imported member list. */
#pragma once

#include "daemon/store/write_tx.h"

/* For organisers. Removes the members whom it added, with their mail and links. One with imported
 * games becomes a past member, and one who has signed in or is part of something stays. */
bool club_members_import_undo(WriteTx *tx, Id import, GError **error);
