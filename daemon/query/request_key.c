#include "daemon/query/request_key.h"

KeyedRequest *query_request_key(ReadTx *tx, const char *hash)
{
    return db_request_key(tx->db, hash, tx->now - REQUEST_KEY_LIFE);
}
