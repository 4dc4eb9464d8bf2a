/* A club evening: one sitting of a tournament at tables, with those who are there.
 * All but the last two are for organisers. */
#pragma once

#include "daemon/club/board.h"

/* Returns the id of the tournament's open evening, which is new unless it had one. Except in a
 * season, the entrants start as being there. */
Id club_evening_open(WriteTx *tx, Id tournament, GError **error);

/* Replaces the list of who is there, by an array of Id. It counts from the next round. */
bool club_evening_set_present(WriteTx *tx, Id id, const GArray *members, GError **error);

/* Adds a member without a mail address, who is there. One of that name who has no address either is
 * taken to be a guest who has come back. */
bool club_evening_add_guest(WriteTx *tx, Id id, const char *name, GError **error);

/* Enters those who are there, pairs the next round and mails each their table. Before the first
 * round, entrants who are not there come off the list, except in a season. */
bool club_evening_pair(WriteTx *tx, Id id, GError **error);

/* Takes back the last round if it has no results. After the first round of a round robin or
 * knock-out, that lets newcomers in again. */
bool club_evening_undo(WriteTx *tx, Id id, GError **error);

/* Once every game has a result. With `last` the tournament ends too. */
bool club_evening_close(WriteTx *tx, Id id, bool last, GError **error);

/* club_board_enter for one of the evening's boards. A player is mailed a result that their opponent
 * entered, and any correction. */
bool club_evening_enter(WriteTx *tx, Id id, Id board, const BoardResult *entered, GError **error);

/* The id of the actor's newest game of the evening, or 0 and a refusal. */
Id club_evening_own_board(WriteTx *tx, Id id, GError **error);
