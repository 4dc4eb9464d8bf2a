/* Imported member lists, for organisers. */
#pragma once

#include "daemon/store/read_tx.h"

/* The latest ones, as db_imports gives them. */
json_t *query_member_imports(ReadTx *tx);

/* {id, at, added, undone, and the names by what an undo does to them: goes, past, stays} */
json_t *query_member_import(ReadTx *tx, Id id, GError **error);
