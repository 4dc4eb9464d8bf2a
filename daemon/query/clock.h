/* A game's clock, as it is shown. */
#pragma once

#include "daemon/query/sight.h"

/* Adds `clock` to sight_story's object. */
void story_add_clock(json_t *story, const Sight *sight);
