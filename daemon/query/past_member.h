/* Past members, for organisers. */
#pragma once

#include "daemon/store/read_tx.h"

/* {past_members: [{id, name, games, resembles (names of members and past members)}]} */
json_t *query_past_members(ReadTx *tx, GError **error);

/* {id, name, games, resembles, others (the names that they can be merged into)} */
json_t *query_past_member(ReadTx *tx, Id id, GError **error);
