/* A stored game's record. It holds the seed, so only for a game that is over. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/club.h"

json_t *game_record(const Club *club, Db *db, const Game *game);

/* The record's `id`. */
char *game_record_id(Db *db, const Game *game);
