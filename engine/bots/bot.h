/* What the bots of all games share. Each game lists its own in GameKind.bots. */
#pragma once

#include "engine/game.h"

/* The refusal lists the game's bots. */
const Bot *bot_find(const GameKind *kind, const char *name, GError **error);

/* Whether the game's moves can be listed, as bots need. */
bool view_lists_moves(const GameKind *kind, const View *view);

/* Any legal move of the viewer, each as likely as the next. */
Move bot_any_move(const GameKind *kind, const View *view, Rng *rng);

/* Whether `master` sees a clearly better move than `made`, knowing only what the mover knew:
 * `before` is the mover's own view, and `made` is legal in it. If so, it fills `advice`. The same
 * question always gets the same answer. It takes some milliseconds, so keep it
 * out of requests and transactions. False for a game whose moves can't be listed. */
bool bot_review(const GameKind *kind, const View *before, const Move *made, Advice *advice);
