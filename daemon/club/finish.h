/* The end of a game, and all that commits with it. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/game.h"

/* For a game whose play is over. */
bool club_finish(Act *act, Game *game, GError **error);
