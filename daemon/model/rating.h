/* What the results make of the ratings. Storing, replaying and checking all come here. */
#pragma once

#include "daemon/model/game.h"
#include "db/rating.h"
#include "db/result.h"
#include "engine/contest/glicko.h"

RatingRules rating_rules(Db *db);

/* A member's rating as it stands at `now`, with the idle time since their last game counted in. A
 * newcomer has the starting values and 0 games. */
RatingStep rating_now(Db *db, const RatingRules *rules, const char *kind, Id member, Time now);

/* Works out each step from `from` on, in order, going on from the stored steps before it. */
void ratings_replay(Db *db, const char *kind, ResultOrder from,
                    void (*visit)(const RatingStep *, void *), void *data);

/* Why a game will not be rated, as far as that is known from its start. */
Unrated game_bar(const Game *game);
