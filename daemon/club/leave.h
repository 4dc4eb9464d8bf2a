/* Leave, which stops one member's clocks. db_leave_until says whether someone is on leave. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/leave.h"

enum { LONGEST_LEAVE = 365 };

/* The actor is away from now on, for so many times 24 hours. */
bool club_take_leave(WriteTx *tx, gint64 days, GError **error);

/* The same from the start of `date`, such as "2027-07-14", for so many days of the actor's own
 * calendar. Today, "" and NULL mean from now on. */
bool club_book_leave(WriteTx *tx, const char *date, gint64 days, GError **error);

/* For organisers: the same for any member, without using their days. It goes into the journal. */
bool club_grant_leave(WriteTx *tx, Id member, const char *date, gint64 days, const char *reason,
                      GError **error);

/* Ends the actor's leave and refunds its whole days. Refuses with "leave.not_away". */
bool club_come_back(WriteTx *tx, GError **error);

/* Cancels a leave that the actor booked, or ends it if it has begun. */
bool club_cancel_leave(WriteTx *tx, Id leave, GError **error);

/* For erasure. Clocks that still run lose what that leave gave them. */
void club_forget_leave(WriteTx *tx, Id member);
