/* The points in a game for two and in a match. They are counted in halves: 2 for a win, 1 for a
 * draw. */
#pragma once

#include "db/match.h"

/* Whether it has a result: it has ended and is not void. */
bool head_to_head_counts(const HeadToHead *game);
int head_to_head_halves(const HeadToHead *game, Id member);

Match *match_load(Db *db, Id id, GError **error);

typedef struct {
    int halves;
    /* In a match on total points: the games that were given up, or lost other than by the score.
     * These decide first, or else a player who is ahead could resign the remaining games and win.
     */
    int forfeits;
} MatchScore;

MatchScore match_score(const Match *match, Id member);

/* Above 0 if `one` is ahead, and 0 if they are level. */
int match_lead(MatchScore one, MatchScore other);

/* Half points as a number to show: 2, or 2.5. */
json_t *points_from_halves(int halves);
