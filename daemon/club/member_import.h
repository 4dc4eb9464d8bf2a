/* Adding a list of members at once. */
#pragma once

#include "daemon/store/write_tx.h"

/* For organisers. Takes member_list_read's rows, and adds those who are not members yet; it changes
 * nobody who is. Returns {added, known}, the rows of both kinds. An added row has `shares`, the
 * other names at its address, and `past` if it takes over a name in imported games. A refusal lists
 * every bad row (csv_check). */
json_t *club_members_import(WriteTx *tx, const json_t *rows, bool welcome, GError **error);
