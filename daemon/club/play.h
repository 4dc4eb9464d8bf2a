/* What a player does in a game. Form, API and mail all end up here. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

/* Reading a move holds up every other writer, so its text is bounded too. */
enum { LONGEST_CHAT = 1000, LONGEST_MOVE_TEXT = 8000 };

/* Loads a game that the actor plays in. */
Game *club_own_game(WriteTx *tx, Id id, GError **error);

/* The same, with the replay done before other writers have to wait. `ahead` is as in game_catch_up.
 */
Game *club_own_game_ahead(WriteTx *tx, Id id, Game *ahead, GError **error);

/* Plays `typed` as the move of turn `turn`. The same move sent again succeeds and changes nothing,
 * since its sender may have lost our answer. */
bool club_play(WriteTx *tx, Game *game, int turn, const char *typed, GError **error);

bool club_resign(WriteTx *tx, Game *game, GError **error);

/* Offers to stop and count, or accepts the others' offer. */
bool club_agree(WriteTx *tx, Game *game, GError **error);

bool club_say(WriteTx *tx, Game *game, const char *text, GError **error);
