/* What follows from an event: forced passes, the next turn and its mail, or the end. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

/* Applies and stores one event, then advances. `move` is for STORED_MOVE only. */
bool club_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                GError **error);

/* Brings the stored game in line with its play. */
bool club_advance(WriteTx *tx, Game *game, GError **error);
