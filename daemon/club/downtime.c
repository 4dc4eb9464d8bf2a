#include "daemon/club/downtime.h"

#include "daemon/core/game_clock.h"
#include "daemon/core/log.h"
#include "daemon/core/writer.h"
#include "db/downtime.h"
#include "db/timer.h"

bool heartbeat_is_due(Db *db, Time now)
{
    Time beat = db_moment(db, MOMENT_HEARTBEAT);
    return now < beat || now - beat >= MINUTE;
}

/* A deadline stays where it is, so each clock gains the jump. But what was stored while the time
 * was far ahead must not stop the clocks until that time comes round. */
static void rewind_clocks(Act *act)
{
    db_downtime_rewind(act->db, act->now);
    db_clocks_rewind(act->db, act->now, DAY);
    db_moment_set(act->db, MOMENT_POLL, 0);
    db_mail_rewind(act->db, act->now);
    db_timers_rewind(act->db, act->now + DAY);
}

void club_heartbeat(Act *act)
{
    Time beat = db_moment(act->db, MOMENT_HEARTBEAT);
    db_moment_set(act->db, MOMENT_HEARTBEAT, act->now);
    db_moment_set(act->db, MOMENT_CLOCK_OFFSET, steady_clock_offset(act->club->clock));
    if (!act->club->settings->mail.imap)
        db_downtime_end(act->db, DOWNTIME_MAILBOX, act->now);
    gint64 gap = ABS(act->now - beat);
    if (!beat || !gap_is_outage(act->db, gap))
        return;
    log_event("%s %" G_GINT64_FORMAT " minutes, which every running clock is credited",
              act->now > beat ? "the club was down for" : "the time went back by", gap / MINUTE);
    /* Replies that a provider could not post to us meanwhile come with its next try. */
    gint64 retry = act->club->settings->inbound.secret ? sender_retry_time(gap) : 0;
    if (act->now > beat)
        db_downtime_add(act->db, DOWNTIME_OUTAGE, beat, act->now + retry);
    else
        rewind_clocks(act);
}

void club_mailbox_failed(Act *act, Time began)
{
    if (!db_downtime_since(act->db, DOWNTIME_MAILBOX))
        db_downtime_add(act->db, DOWNTIME_MAILBOX, began, STILL_GOING);
}

void club_mailbox_polled(Act *act, Time began)
{
    db_downtime_end(act->db, DOWNTIME_MAILBOX, act->now);
    db_moment_set(act->db, MOMENT_POLL, began);
    db_clocks_wake_parked(act->db, act->now);
}
