/* A plan that is stored until its games start, as invitations and tournaments have. */
#pragma once

#include "daemon/club/start.h"

/* plan_check, and no chosen seed: whoever knows the seed knows every hand. */
bool planned_check(const GamePlan *plan, GError **error);

/* Refuses a member who has left the club. 0 is skipped. */
bool planned_check_members(Db *db, const Id *members, int count, GError **error);

/* What to store of a checked plan: the options that apply, and the clock as of today. */
json_t *planned_options(const GamePlan *plan);
char *planned_clock(Db *db, const GamePlan *plan);

/* A plan without seats, which borrows from a stored {kind, options, clock}. */
GamePlan planned_from(const json_t *stored);
