/* Doing a thing once, however often it is asked for.
 *
 * A form's key is its field `once`, which parts/csrf.html gives it, and a program's is the header
 * Idempotency-Key. The key is stored in the action's transaction, with what the action handed to
 * its answer. A repeat finds it there, skips the action, and is answered from those values. A
 * request that is refused, or is only a dry run, leaves its key unused. */
#pragma once

#include "daemon/web/request.h"

/* After params_read, runs `prepare`, which may be NULL, and then `action` in a transaction. For a
 * repeat it changes nothing, and leaves the params as the first request did. It refuses a key that
 * came with another request. Without a key, the action always runs. */
bool repeat_run_once(Request *request, Handler prepare, Action action, GError **error);

/* After repeat_run_once, the JSON for a program: what its key was first answered with, or else what
 * `answer` gives, which is then kept. */
json_t *repeat_answer(Request *request, Query answer, GError **error);
