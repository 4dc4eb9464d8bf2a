/* Remembering for a day which requests were carried out. daemon/web/repeat.h uses this. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/request_key.h"

/* NULL if no request had this key in the last day. */
KeyedRequest *club_request_key(WriteTx *tx, const char *hash);

/* `member` may be 0. */
void club_request_key_add(WriteTx *tx, const char *hash, Id member, const KeyedRequest *keyed);
void club_request_key_answer(WriteTx *tx, const char *hash, const char *answer);

/* Deletes the keys that are a day old. */
bool club_request_keys_timer(WriteTx *tx, Id unused, GError **error);
