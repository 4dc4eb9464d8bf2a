/* JSON as text. Use this, since what json_dumps returns may not be malloc's to free: the daemon
 * gives jansson a heap of its own. */
#pragma once

#include <glib.h>
#include <jansson.h>

#pragma GCC poison json_dumps

/* `flags` are jansson's. NULL if the value can't be written with those. */
char *json_text(const json_t *value, size_t flags);
