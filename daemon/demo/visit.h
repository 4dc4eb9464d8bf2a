/* What a made-up member does when they look in. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "engine/rng.h"

/* The player on turn makes the move that scores most. */
bool visit_move(WriteTx *tx, Game *game, Rng *rng, GError **error);

/* The actor moves in each game that waits, and now and then challenges someone or takes leave. */
bool visit(WriteTx *tx, int eagerness, Rng *rng, GError **error);
