/* Queries give times as seconds, for the templates to word. Programs get ISO 8601. */
#pragma once

#include <jansson.h>

/* Rewrites the times in `json`, which may be NULL, and returns it. */
json_t *api_times(json_t *json);
