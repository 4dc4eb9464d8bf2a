/* Recording when the daemon or its mailbox was down, so that the clocks are credited that time. */
#pragma once

#include "daemon/store/write_tx.h"

bool heartbeat_is_due(Db *db, Time now);

/* Stores that the daemon runs, and the outage or clock jump since it last did so. */
void club_heartbeat(WriteTx *tx);

/* Call it when a poll could not fetch or store all replies. Every clock stands from when it began
 * until the next good one. */
void club_mailbox_failed(WriteTx *tx, Time began);

/* Call it once a poll has acted on all that was in the IMAP mailbox, with the time at which that
 * poll began. The timeouts whose deadline lies before it may then go ahead. */
void club_mailbox_polled(WriteTx *tx, Time began);
