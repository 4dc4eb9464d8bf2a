/* The part of a form that chooses a game, its options and a clock: parts/plan.html.
 *
 * Options that don't apply are hidden by a round trip. */
#pragma once

#include "daemon/model/plan.h"
#include "daemon/web/request.h"

/* What the partial needs as `plan`: as posted, or else from ?game= and ?preset=. It also holds
 * {most_seats, least_seats, oldest_first, usually_a_match} of the chosen game. */
json_t *plan_form_show(Request *request, ContestKind contest);

/* Sets the param `options`, without those that are empty, the default, or don't apply. */
bool plan_form_read(Request *request, GError **error);

/* The same two for a game at a real table, whose kind is settled and which has no clock. */
json_t *plan_form_show_at_table(Request *request, const GameKind *kind);
void plan_form_read_options(Request *request, const GameKind *kind);

/* The button that makes the round trip. */
#define PLAN_REFRESH "refresh"

/* For the route of such a form, beside PLAN_FIELDS. */
#define PLAN_FORM .read_form = plan_form_read, .preview_button = PLAN_REFRESH
