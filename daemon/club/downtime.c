#include "daemon/club/downtime.h"

#include "daemon/base/log.h"
#include "daemon/model/clock.h"
#include "daemon/store/writer.h"
#include "db/downtime.h"
#include "db/timer.h"

bool heartbeat_is_due(Db *db, Time now)
{
    Time beat = db_moment(db, MOMENT_HEARTBEAT);
    return now < beat || now - beat >= MINUTE;
}

/* A deadline stays where it is, so each clock gains the jump. But what was stored while the time
 * was far ahead must not stop the clocks until that time comes round. */
static void rewind_clocks(WriteTx *tx)
{
    db_downtime_rewind(tx->db, tx->now);
    db_clocks_rewind(tx->db, tx->now, DAY);
    db_moment_set(tx->db, MOMENT_POLL, 0);
    db_mail_rewind(tx->db, tx->now);
    db_timers_rewind(tx->db, tx->now + DAY);
}

void club_heartbeat(WriteTx *tx)
{
    Time beat = db_moment(tx->db, MOMENT_HEARTBEAT);
    db_moment_set(tx->db, MOMENT_HEARTBEAT, tx->now);
    db_moment_set(tx->db, MOMENT_CLOCK_OFFSET, steady_clock_offset(tx->club->clock));
    if (!tx->club->settings->mail.imap)
        db_downtime_end(tx->db, DOWNTIME_MAILBOX, tx->now);
    gint64 gap = ABS(tx->now - beat);
    if (!beat || !gap_is_outage(tx->db, gap))
        return;
    log_event("%s %" G_GINT64_FORMAT " minutes, which every running clock is credited",
              tx->now > beat ? "the club was down for" : "the time went back by", gap / MINUTE);
    /* Replies that a provider could not post to us meanwhile come with its next try. */
    gint64 retry = tx->club->settings->inbound.secret ? sender_retry_time(gap) : 0;
    if (tx->now > beat)
        db_downtime_add(tx->db, DOWNTIME_OUTAGE, beat, tx->now + retry);
    else
        rewind_clocks(tx);
}

void club_mailbox_failed(WriteTx *tx, Time began)
{
    if (!db_downtime_since(tx->db, DOWNTIME_MAILBOX))
        db_downtime_add(tx->db, DOWNTIME_MAILBOX, began, STILL_GOING);
}

void club_mailbox_polled(WriteTx *tx, Time began)
{
    db_downtime_end(tx->db, DOWNTIME_MAILBOX, tx->now);
    db_moment_set(tx->db, MOMENT_POLL, began);
    db_clocks_wake_parked(tx->db, tx->now);
}
