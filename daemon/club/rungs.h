/* How a ladder's order changes: by one step at a time, or by replaying them all. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/ladder.h"
#include "db/result.h"

#define SEASON_TIMER "season"
#define REST_TIMER "rest"

/* Loads a ladder to act on. A season whose time has come ends first, however late its timer is. */
Ladder *club_ladder(Act *act, Id id, GError **error);

/* Someone comes or goes now. */
void club_rung_step(Act *act, const Ladder *ladder, StepKind kind, Id member);

/* Takes a member off if they asked to leave and their games there have ended. */
void club_rung_let_go(Act *act, const Ladder *ladder, Id member);

/* For a challenge that has just ended. `timed_out` is the member who did, or 0. */
bool club_ladder_game_ended(Act *act, const Result *result, Id timed_out, GError **error);
bool club_ladder_game_corrected(Act *act, const Result *result, GError **error);

/* Owes a mail about a ladder, which its template sees as {ladder: {id, name}}. Takes over `more`,
 * an object of other values, or NULL. */
void club_owe_about_ladder(Act *act, const Ladder *ladder, Id member, const char *kind,
                           json_t *more);
