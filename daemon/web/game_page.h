/* What pages/game.html shows. */
#pragma once

#include "daemon/query/game.h"
#include "daemon/web/request.h"

/* The query says what is on the board: a `draft`, or the earlier move `event`, at a `step`.
 * `preview` is a move to show in their place, or NULL. */
json_t *game_page(Request *request, const GameView *game_view, const Move *preview);
