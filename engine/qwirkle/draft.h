/* A move being built by tapping. As text: "1.M51_4.N51_2", "swap_1_4" or "pass".
 *
 * A pick is a number in the hand, or with open hands a tile plus one. After each tile the placement
 * is legal, or can still become the opening. */
#pragma once

#include "engine/qwirkle/state.h"

typedef struct {
    TurnKind kind;
    int count, picks[FULL_HAND]; /* in the order of tapping */
    Square squares[FULL_HAND];
    int holding; /* the pick that waits for a square, or 0 */
} Draft;

/* Nonsense gives the empty draft. */
Draft qwirkle_draft_read(const QwirkleView *view, const char *text);
char *qwirkle_draft_text(const Draft *draft);

Turn qwirkle_draft_turn(const QwirkleView *view, const Draft *draft);

/* NO_TILE if there is no such pick. */
Tile qwirkle_pick_tile(const QwirkleView *view, int pick);
bool qwirkle_draft_has(const Draft *draft, int pick);

/* Each changes the draft as a tap would, or returns false where a tap does nothing. */
bool qwirkle_draft_tap_pick(const QwirkleView *view, Draft *draft, int pick);
bool qwirkle_draft_tap_square(const QwirkleView *view, Draft *draft, Square square);

/* The table and the turn's tiles, with one empty square all round. */
Area qwirkle_playing_area(const Table *table, const Turn *turn);
