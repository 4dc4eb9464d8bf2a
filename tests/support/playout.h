/* Seeded random games of every kind, with random options and seats, and players who leave. */
#pragma once

#include "engine/play.h"

/* A position of such a game. */
typedef struct {
    const GameKind *kind;
    const Setup *setup;
    const Play *play;
    Status status;
    const View *view;    /* of the seat on turn, or at the end a spectator's */
    const GArray *moves; /* of Move, all legal: every one if `listed`, else one found by tapping */
    bool listed;
    const GArray *made; /* of Move: the game so far */
    Rng *rng;
} Moment;

/* Plays `games` of each kind and checks about one position in `every`, and each first and last.
 * Fails if a game whose moves can be listed doesn't end. */
void playout_each(int games, int every, void (*check)(const Moment *moment));

const Move *moment_any_move(const Moment *moment);

/* Taps a random shape or choice, and returns the new draft. */
char *playout_tap(const GameKind *kind, const View *view, const char *draft, Rng *rng);
