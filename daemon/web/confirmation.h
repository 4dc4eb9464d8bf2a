/* Which confirmation a form gets. A route's `then` names the usual one, as "?done=saved". An action
 * that did something else sets the value "done" in its params. One that stored nothing gets
 * "nothing", which every page shows. */
#pragma once

#include "daemon/web/route.h"

/* Runs the action, and notes in the params if it succeeded without storing anything. */
bool confirmation_run(Action action, WriteTx *tx, Params *params, GError **error);

/* The route's `then`, with the confirmation that fits what happened. */
char *confirmation_address(const Route *route, const Params *params);
