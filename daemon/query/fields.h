/* Making the API's objects from those of the pages. */
#pragma once

#include "engine/phrase.h"

/* Copies the named members; a missing one becomes null. */
void fields_copy(json_t *to, const json_t *from, ...) G_GNUC_NULL_TERMINATED;

/* A list of what `summarise` makes of each item. It takes over `list`. */
json_t *summaries_of(json_t *list, json_t *(*summarise)(const json_t *));
