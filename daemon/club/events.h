/* What the rest of the club tells invitations, matches and tournaments. */
#pragma once

#include "daemon/core/act.h"
#include "db/game.h"

/* Call it for any game, once its seats' places are stored: when it has ended, was voided or was
 * corrected. It may start games. Calling it again changes nothing. */
bool club_events_game_settled(Act *act, const GameRow *game, GError **error);

/* Takes a member out of every invitation, offer, match and tournament. Their tournament games end.
 * Call it before ending their other games, or a match would start its next one. */
bool club_events_withdraw_member(Act *act, Id member, GError **error);
