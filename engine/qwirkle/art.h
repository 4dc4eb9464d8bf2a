/* What a tile looks like. */
#pragma once

#include "engine/canvas.h"
#include "engine/qwirkle/tile.h"

/* At scale 1 it fills a CANVAS_SQUARE but for a seam. */
void qwirkle_draw_tile(Canvas *canvas, Tile tile, Point centre, float scale);

/* A rounded square of a tile's shape, `side` wide. */
void qwirkle_draw_outline(Canvas *canvas, Point centre, float side, Paint paint);
