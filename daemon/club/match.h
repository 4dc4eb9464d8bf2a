/* Two members playing two, four or six games, one after another, with seats alternating. */
#pragma once

#include "daemon/club/start.h"

/* Whether such a match could start. */
bool match_check(const GamePlan *plan, int length, GError **error);

/* For two members who have both agreed. Returns the first game, or 0. */
Id club_match_start(WriteTx *tx, const GameTerms *terms, int length, bool on_points,
                    const Id members[2], GError **error);

/* No more games start, and the member loses those. The game being played goes on. */
bool club_match_give_up(WriteTx *tx, Id id, Id member, GError **error);

/* Starts the next game or ends the match, if no game of it is being played. */
bool club_match_go_on(WriteTx *tx, Id id, GError **error);
