/* Filling a made-up club, through the actions that members use and the real scheduler. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/club.h"
#include "daemon/store/write_tx.h"
#include "engine/rng.h"

/* The player on turn makes the move that scores most. */
bool visit_move(WriteTx *tx, Game *game, Rng *rng, GError **error);

/* The actor moves in each game that waits, and now and then challenges someone or takes leave. */
bool visit(WriteTx *tx, int eagerness, Rng *rng, GError **error);

typedef struct {
    int members; /* the club's, with ids from 1, of whom the first is an organiser; at least 8 */
    int days;
    int eagerness; /* how many in a thousand visits bring a challenge */
    guint64 seed;  /* for what members do; the club still draws its own lots */
} LifePlan;

/* Runs from the club's fixed time, and leaves that at the end. */
bool life_run(Club *club, const LifePlan *plan, GError **error);

bool demo_populate(Club *club, GError **error);
