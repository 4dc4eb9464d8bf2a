#include "daemon/club/request_key.h"

#include "db/timer.h"

enum { AT_A_TIME = 500 };

KeyedRequest *club_request_key(WriteTx *tx, const char *hash)
{
    return db_request_key(tx->db, hash, tx->now - REQUEST_KEY_LIFE);
}

void club_request_key_add(WriteTx *tx, const char *hash, Id member, const KeyedRequest *keyed)
{
    db_request_key_add(tx->db, hash, member, keyed, tx->now);
    db_timer_set_by(tx->db, "request_keys", 0, tx->now + REQUEST_KEY_LIFE);
}

void club_request_key_answer(WriteTx *tx, const char *hash, const char *answer)
{
    db_request_key_answer(tx->db, hash, answer);
}

bool club_request_keys_timer(WriteTx *tx, Id unused, GError **error)
{
    Time oldest = db_request_keys_prune(tx->db, tx->now - REQUEST_KEY_LIFE, AT_A_TIME);
    if (oldest)
        db_timer_set(tx->db, "request_keys", 0, MAX(oldest + REQUEST_KEY_LIFE, tx->now + 1));
    return true;
}
