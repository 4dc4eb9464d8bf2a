/* Mail to many members at once: the organisers' announcements, and the monthly mail. Timers queue
 * it for a few members at a time, so that no move waits for a large club's mail. */
#pragma once

#include "daemon/store/write_tx.h"

/* See announcement_read for the texts. Returns its id, or 0. */
Id club_announce(WriteTx *tx, const char *subject, const char *text, const char *to,
                 GError **error);

/* Its mail that has not gone out yet is dropped. */
bool club_announcement_remove(WriteTx *tx, Id id, GError **error);

/* The subject is the announcement. */
bool club_announcement_timer(WriteTx *tx, Id id, GError **error);

bool club_monthly_switch(WriteTx *tx, bool on, GError **error);

/* The subject is the last member whose mail is queued already, and 0 at the start of a month. */
bool club_monthly_timer(WriteTx *tx, Id after, GError **error);
