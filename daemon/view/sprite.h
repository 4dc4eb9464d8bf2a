/* Motifs that are painted once, and then copied into every picture that has them. Any thread may
 * use these functions. A sprite never changes. */
#pragma once

#include "daemon/view/painter.h"

/* Pixels of one colour in a row. */
typedef struct {
    gint16 x; /* from the pixel in which the motif's surface has its 0,0 */
    guint16 length, shade;
} Run;

typedef struct {
    guint32 colour; /* 0xaarrggbb, with the colour multiplied by the alpha */
    guint32 pixels;
} Shade;

typedef struct {
    int left, top, right, bottom; /* right and bottom lie just outside it */
    Run *runs;
    guint *row_starts; /* in `runs`, for each row from `top`; one more ends the last row */
    Shade *shades;
    guint shade_count;
    double text_width; /* in pixels, if the motif is one text */
} Sprite;

/* When the kept sprites take more bytes than this, those that were used longest ago are dropped. */
enum { SPRITES_MOST_BYTES = 2 * 1024 * 1024 };

const Sprite *sprite_get(const Motif *motif);
void sprite_unref(const Sprite *sprite);

/* The bytes that the kept sprites take now. */
size_t sprites_size(void);
