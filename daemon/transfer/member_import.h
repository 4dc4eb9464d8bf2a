/* Adding the members in a list. */
#pragma once

#include "daemon/store/write_tx.h"

/* For organisers. Takes what member_list_read gave, and adds those who are not members yet; it
 * changes nobody who is. Returns {import (its id, or null if nobody was added), unread, and three
 * lists of rows: added, known, erased}. The last are skipped, since a member of that name was
 * erased. An added row has `shares`, other names at its address, `resembles`, names like its own,
 * and `past` if it takes over a name in imported games. A refusal lists the bad rows (csv_check).
 */
json_t *club_members_import(WriteTx *tx, const json_t *list, bool welcome, GError **error);
