/* What a made-up member does when they look in. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/game.h"
#include "engine/rng.h"

/* The player on turn makes the move that scores most. */
bool visit_move(Act *act, Game *game, Rng *rng, GError **error);

/* The actor moves in each game that waits, and now and then challenges someone or takes leave. */
bool visit(Act *act, int eagerness, Rng *rng, GError **error);
