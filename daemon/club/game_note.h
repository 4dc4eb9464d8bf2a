/* Keeping a private note on a game. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/game.h"

enum { LONGEST_NOTE = 2000 };

/* `game` comes from club_own_game. Line breaks are kept; blank text removes the note. */
bool club_keep_note(Act *act, const Game *game, const char *text, GError **error);
