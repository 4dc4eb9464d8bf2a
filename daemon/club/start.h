/* Starting a game. Invitations, the API and contests all use this. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/model/plan.h"
#include "daemon/store/write_tx.h"

/* Returns the game's id, or 0. The caller checks the permission. */
Id club_start(WriteTx *tx, const GamePlan *plan, GError **error);
