/* An organiser names the games that the club plays only at tables. */
#pragma once

#include "daemon/store/write_tx.h"

enum { MOST_OTHER_GAMES = 30, LONGEST_GAME_NAME = 60 };

Id club_other_game_add(WriteTx *tx, const char *name, GError **error);

/* Its results, ratings and contests keep belonging to it. */
bool club_other_game_rename(WriteTx *tx, Id id, const char *name, GError **error);

/* Refuses a game that has a result, a ladder or a tournament. */
bool club_other_game_remove(WriteTx *tx, Id id, GError **error);
