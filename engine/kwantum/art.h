/* How a piece and a tie look. */
#pragma once

#include "engine/canvas.h"
#include "engine/kwantum/ties.h"

/* A square is wider than its piece, so that ties show in the gaps. */
enum { PIECE_WIDTH = 60, SQUARE_WIDTH = 72 };

typedef struct {
    const Rules *rules;
    int piece;
    Side facing;
    bool black;
    float bleed; /* on paper, how far the colours run past the edge, which then has no line */
} Look;

int kwantum_piece_symbol(Canvas *canvas, Look look);
void kwantum_draw_piece(Canvas *canvas, Look look, Point centre, float scale);

/* Between the pieces whose centres are given. A bond is drawn in its `colour`. */
void kwantum_draw_tie(Canvas *canvas, Tie tie, int colour, Point from, Point to);

/* What a pair scores, on a badge that is round for seat 1 and square for seat 2. */
void kwantum_draw_points(Canvas *canvas, const Rules *rules, int seat, int points, Point centre);

/* One line that says whose badges are whose. */
enum { POINTS_KEY_WIDTH = 290 };
void kwantum_draw_points_key(Canvas *canvas, const Rules *rules, Point centre);

/* The panel that explains the marks. */
void kwantum_draw_key(Canvas *canvas, const Rules *rules);
