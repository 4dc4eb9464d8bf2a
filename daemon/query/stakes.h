/* What a game counts for: its ladder, tournament or match, and the ratings. */
#pragma once

#include "daemon/query/sight.h"

/* Adds `stakes` to sight_story's object: {contest: {kind, id, name, path}, unrated (a phrase),
 * awarded, why (an organiser's reason, for the players), ratings: [{name, was, now, change}],
 * rung (see db_ladder_news)}. What doesn't apply is null or empty. */
void story_add_stakes(json_t *story, const Sight *sight);

/* Adds `contest`, `rated`, `unrated` (the reason's name), `awarded` and `rating_changes` to
 * sight_summary's object. */
void summary_add_stakes(json_t *summary, const Sight *sight);

/* Whether an organiser set the places of a finished game. */
bool sight_was_awarded(const Sight *sight);

/* The sentence for a result's `unrated`; null for NULL. */
json_t *unrated_in_words(const char *name);
