/* The points in a game for two, as db/head_to_head.h reads it, and in a match. */
#pragma once

#include "db/db.h"
#include "engine/phrase.h"

/* Whether it has a result: it has ended and is not void. */
bool head_to_head_counts(const json_t *game);

/* In half points: 2 for a win, 1 for a draw. */
int head_to_head_halves(const json_t *game, Id member);

/* The same for all of a match (db/match.h). */
int match_halves(const json_t *match, Id member);

/* Half points as a number to show: 2, or 2.5. */
json_t *points_from_halves(int halves);
