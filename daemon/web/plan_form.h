/* The part of a form that chooses a game, its options and a clock: parts/plan.html.
 *
 * Options that don't apply are hidden by a round trip. So the form's POST handler starts with
 *     if (plan_form_is_refresh(request)) return the form's page again, with all that was typed; */
#pragma once

#include "daemon/model/plan.h"
#include "daemon/web/request.h"

/* What the partial needs as `plan`: as posted, or else from ?game= and ?preset=. It also holds
 * {most_seats, least_seats, oldest_first} of the chosen game. */
json_t *plan_form_show(Request *request, ContestKind contest);

bool plan_form_is_refresh(Request *request);

/* Sets the plan's kind, options and clock, unchecked. The caller frees the returned options, which
 * the plan borrows. They leave out what is empty, the default, or doesn't apply. */
json_t *plan_form_read(Request *request, GamePlan *plan);
