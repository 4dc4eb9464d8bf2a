/* Keeping a private note on a game. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

enum { LONGEST_NOTE = 2000 };

/* `game` comes from club_own_game. Line breaks are kept; blank text removes the note. */
bool club_keep_note(WriteTx *tx, const Game *game, const char *text, GError **error);
