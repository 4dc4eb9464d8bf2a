/* What a game counts for: its ladder, tournament or match, and the ratings. */
#pragma once

#include "daemon/query/sight.h"

/* Adds `stakes` to sight_story's object, and its fields to sight_summary's. */
void story_add_stakes(json_t *story, const Sight *sight);
void summary_add_stakes(json_t *summary, const Sight *sight);
