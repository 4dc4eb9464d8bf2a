/* What follows from an event: forced passes, the next turn and its mail, or the end. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/game.h"

/* Applies and stores one event, then advances. `move` is for STORED_MOVE only. */
bool club_event(Act *act, Game *game, StoredKind kind, int seat, const Move *move, GError **error);

/* Brings the stored game in line with its play. */
bool club_advance(Act *act, Game *game, GError **error);
