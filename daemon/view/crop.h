/* Parts of a table that are narrow enough to read on a phone. They are cut along the squares that a
 * game has named (canvas_name_square). */
#pragma once

#include "engine/canvas.h"

/* A mail's picture is at most this many pixels wide on a screen of 360. The font of a square's name
 * is then at least CROP_SMALLEST_FONT pixels. */
enum { CROP_PHONE_WIDTH = 336, CROP_SMALLEST_FONT = 11 };

typedef struct {
    const Panel *panel;
    Point at, size; /* in the panel */
} Crop;

/* Whether the names can be read in one picture of all of the table's panels. */
bool crop_whole_is_legible(const Canvas *canvas);

/* These return arrays of Crop, which borrow from the canvas. */

/* Each panel of the table from left to right, in strips that share a column or more. */
GArray *crop_strips(const Canvas *canvas);

/* The surroundings of the squares that the scene's move concerns (canvas_focus), in each panel that
 * has some. */
GArray *crop_close_ups(const Canvas *canvas);
