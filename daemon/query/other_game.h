/* The games that the club plays only at tables. */
#pragma once

#include "daemon/model/other_game.h"
#include "daemon/store/read_tx.h"

/* {games: [{id, name, used}]}, for whoever may browse the club. */
json_t *query_other_games(ReadTx *tx, GError **error);

/* As club_game_find and club_games. */
const GameKind *query_game_kind(ReadTx *tx, const char *name, GError **error);
const GameKind **query_game_kinds(ReadTx *tx);
