/* Doctor's round trip with settings that are not stored yet, in a thread of its own. */
#pragma once

#include "daemon/store/club.h"

typedef struct Trial Trial;

/* Takes over `settings`. If all works, a mail goes to `to`. */
Trial *trial_start(Club *club, Settings *settings, const char *to);

/* {running, works, plus, steps: [{verdict, text, detail}]}. A verdict is "begun", "fine", "note" or
 * "mend". */
json_t *trial_progress(Trial *trial);

/* Returns whether it has ended. If not, it ends soon, and without working. */
bool trial_cancel(Trial *trial);

/* Waits for its end. */
void trial_free(Trial *trial);
