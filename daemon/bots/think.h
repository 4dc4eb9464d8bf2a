/* Thinking that gives way to every request. */
#pragma once

#include <glib.h>

enum { THINKING_NICENESS = 10 };

/* Runs `think` on a thread of low priority and waits for it. The caller keeps its own priority, for
 * a slow thread that held the writer or a reader would keep people waiting. Hold neither. */
void think_gently(void (*think)(void *data), void *data);
