/* What SVG, PNG and PDF must agree on to show the same picture. */
#pragma once

#include "engine/canvas.h"

/* A baseline lies this far below the text's centre, as a share of the font's size. */
#define LOOK_BASELINE 0.36F

/* In widths of the stroke, whose round ends take one from the gap. */
enum { LOOK_DASH = 2, LOOK_GAP = 3 };

/* An ink as 0xrrggbb, in the light theme. */
guint32 look_colour(Ink ink);

/* A theme ink's name, or NULL for another. */
const char *look_ink_name(Ink ink);

typedef struct {
    const Panel *panel;
    Point at;
    Shape caption; /* text that names the panel; it has no label if the panel stands alone */
} Placed;

/* Panels side by side, with a margin. It borrows from the canvas. */
typedef struct {
    GArray *placed;
    Point size;
} Spread;

Spread look_spread(const Canvas *canvas, PanelRole role);
void spread_clear(Spread *spread);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spread, spread_clear)
