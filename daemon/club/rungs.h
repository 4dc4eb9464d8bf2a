/* How a ladder's order changes: by one step at a time, or by replaying them all. */
#pragma once

#include "daemon/model/ladder.h"
#include "daemon/store/write_tx.h"
#include "db/result.h"

#define SEASON_TIMER "season"
#define REST_TIMER "rest"

/* Loads a ladder to act on. A season whose time has come ends first, however late its timer is. */
Ladder *club_ladder(WriteTx *tx, Id id, GError **error);

/* Someone comes or goes now. */
void club_rung_step(WriteTx *tx, const Ladder *ladder, StepKind kind, Id member);

/* Takes a member off if they asked to leave and their games there have ended. */
void club_rung_let_go(WriteTx *tx, const Ladder *ladder, Id member);

/* For a challenge that has just ended. `timed_out` is the member who did, or 0. */
bool club_ladder_game_ended(WriteTx *tx, const Result *result, Id timed_out, GError **error);
bool club_ladder_game_corrected(WriteTx *tx, const Result *result, GError **error);

/* Owes a mail about a ladder, which its template sees as {ladder: {id, name}}. Takes over `more`,
 * an object of other values, or NULL. */
void club_notify_about_ladder(WriteTx *tx, const Ladder *ladder, Id member, const char *kind,
                              json_t *more);

/* Takes those who have rested too long off a ladder. */
bool club_rest_timer(WriteTx *tx, Id id, GError **error);

/* The end of a ladder's season. */
bool club_season_timer(WriteTx *tx, Id id, GError **error);
