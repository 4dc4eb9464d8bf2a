/* A finished game with all that it takes to replay it. */
#pragma once

#include "daemon/query/game_view.h"

/* A record and a replay show the seed and every hand, so they wait for the end. */
bool game_view_check_over(const GameView *game_view, GError **error);

json_t *game_view_record(const GameView *game_view, GError **error);
