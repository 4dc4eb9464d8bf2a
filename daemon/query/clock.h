/* A game's clock, as it is shown. It is always as of now, also in a look at an earlier turn. */
#pragma once

#include "daemon/query/game.h"

/* {text, limit, away: [{name, until, mine}]}, and while it runs {deadline, earliest, player, mine,
 * paused, held, times: [{name, left}], gift}. During a pause `deadline` is null, and `earliest` is
 * what it would be if the pause ended now. `gift` is the days that the asker may give. */
json_t *query_clock(ReadTx *tx, const GameRow *game);

/* Adds `deadline`, `clock`, `seconds_left` and `away_until` to game_view_for_api's object. */
void game_api_add_clock(json_t *answer, const ReadTx *tx, const GameRow *game);

/* An ISO 8601 string, or null for 0. */
json_t *json_from_time(Time at);
