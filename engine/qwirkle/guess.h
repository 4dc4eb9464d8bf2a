/* Guessing the unseen tiles from what the last player did not play. Someone who scored 4 points
 * beside an open Qwirkle hardly kept its last tile, and players keep tiles that go together. */
#pragma once

#include "engine/qwirkle/features.h"

enum { MOST_GUESSES = 2048 };

/* Sets of tiles that the last player may have kept. */
typedef struct {
    int count; /* 0 if the last turn says nothing */
    Hand kept[MOST_GUESSES];
    int odds_so_far[MOST_GUESSES]; /* a running sum */
} Guesses;

/* Draws up to `count` sets, and weighs each. */
void qwirkle_guesses_make(Guesses *guesses, const QwirkleView *view, int count, Rng *rng);

/* Like qwirkle_sample, but a likely set is dealt more often. */
void qwirkle_guess(const Guesses *guesses, const QwirkleView *view, Rng *rng, QwirkleState *state);

/* The table as it was before the last placement. */
void qwirkle_table_before(const Common *common, Table *before);

/* As many unseen tiles as the last player kept, by lot. */
Hand qwirkle_any_kept(const QwirkleView *view, Rng *rng);
