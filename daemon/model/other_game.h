/* The club's games: the engine's, and the other games that an organiser has named.
 *
 * An other game has no referee. Its GameKind has only a name and numbers of seats, and lasts as
 * long as the process. game_kind_find never returns one, so nothing can try to play it. */
#pragma once

#include "db/db.h"
#include "engine/game.h"

static inline bool game_has_referee(const GameKind *kind)
{
    return kind->start != NULL;
}

/* The engine's games and then the others, ended by NULL. The caller frees only the array. */
const GameKind **club_games(Db *db);

/* As game_kind_find, but it also finds an other game, in any letter case. */
const GameKind *club_game_find(Db *db, const char *name, GError **error);

/* The game with this name or title, in any language and letter case, or NULL. */
const GameKind *club_game_called(Db *db, const char *name);

/* The phrase that names a stored kind of either sort. NULL gives NULL. */
json_t *game_title(const char *kind);
