/* The points in a game for two and in a match. They are counted in halves: 2 for a win, 1 for a
 * draw. */
#pragma once

#include "db/match.h"

/* Whether it has a result: it has ended and is not void. */
bool head_to_head_counts(const HeadToHead *game);
int head_to_head_halves(const HeadToHead *game, Id member);

Match *match_load(Db *db, Id id, GError **error);
int match_halves(const Match *match, Id member);

/* Half points as a number to show: 2, or 2.5. */
json_t *points_from_halves(int halves);
