/* Clears old mail away each day, a little at a time. The subject is the last mail looked at. */
#include "daemon/club/scheduler.h"
#include "db/inbound.h"
#include "db/mail_queue.h"
#include "db/timer.h"

enum { INCOMING_KEPT = 30 * DAY, TOKENS_KEPT = 90 * DAY, AT_A_TIME = 500 };

static bool fire(WriteTx *tx, Id after, GError **error)
{
    if (!after && db_inbound_prune(tx->db, tx->now - INCOMING_KEPT, AT_A_TIME) == AT_A_TIME) {
        db_timer_set(tx->db, TIDY_MAIL_TIMER, 0, tx->now + 1);
        return true;
    }
    Id next = db_mail_prune(tx->db, after, AT_A_TIME, tx->now - TOKENS_KEPT);
    if (!next)
        db_pauses_prune(tx->db);
    db_timer_set(tx->db, TIDY_MAIL_TIMER, next, tx->now + (next ? 1 : DAY));
    return true;
}

const Timer timer_tidy_mail = {fire};
