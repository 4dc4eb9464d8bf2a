/* Finding a request that was carried out in the last day, by the hash of its key. */
#pragma once

#include "daemon/store/read_tx.h"
#include "db/request_key.h"

/* NULL if there is none. Whoever has the key may see it. */
KeyedRequest *query_request_key(ReadTx *tx, const char *hash);
