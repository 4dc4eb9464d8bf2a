/* Earlier imports of results, for organisers. */
#pragma once

#include "daemon/store/read_tx.h"

/* The last ones, as db_imports gives them. */
json_t *query_result_imports(ReadTx *tx, GError **error);

/* {import (db_import's), players (the past members who would go with it), corrected} */
json_t *query_result_import(ReadTx *tx, Id id, GError **error);
