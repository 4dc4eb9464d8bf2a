/* The end of a game, and all that commits with it. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "db/result.h"

/* For a game whose play is over. */
bool club_finish(WriteTx *tx, Game *game, GError **error);

/* How a result comes out. */
typedef struct {
    Ending ending;
    bool awarded;
    int place[MAX_SEATS];
} Verdict;

/* What a game's own events make of it. The ending is ENDING_NONE while its play goes on. */
Verdict verdict_of_play(const Game *game);

/* Ends a running game. `told` is an object of more values for the players' mail, or NULL. */
bool club_finish_as(WriteTx *tx, Game *game, const Verdict *verdict, const json_t *told,
                    GError **error);

/* Changes a stored result and replays what followed. `game` is NULL if it has none. */
bool club_finish_again(WriteTx *tx, Result *result, Game *game, const Verdict *verdict,
                       GError **error);

/* Before voiding a game: if it no longer replays, cuts it back to the events that do, so that it
 * can end and holds nothing up. Returns whether it was damaged. */
bool club_set_damage_aside(WriteTx *tx, Id game);
