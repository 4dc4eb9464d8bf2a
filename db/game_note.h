/* A player's private note on a game. */
#pragma once

#include "db/db.h"

/* NULL if there is none. */
char *db_game_note(Db *db, Id game, Id member);

/* "" removes it. */
void db_game_note_set(Db *db, Id game, Id member, const char *text);
