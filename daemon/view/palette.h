/* Bringing a drawing of flat colours and smoothed edges down to 256 colours, each 0xrrggbb. */
#pragma once

#include <glib.h>

enum { PALETTE_MOST = 256 };

typedef struct {
    guint32 colours[PALETTE_MOST];
    int count;
} Palette;

/* The colours of a drawing, and the palette that is chosen for them. */
typedef struct Histogram Histogram;

Histogram *histogram_new(void);
void histogram_free(Histogram *histogram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Histogram, histogram_free)

void histogram_add(Histogram *histogram, guint32 colour, guint32 pixels);

/* Call it once, after the last colour. Those in `exact` (of guint32) go first, in their order. */
void histogram_choose(Histogram *histogram, const GArray *exact);

/* After that: the place of the nearest colour. A few places are held back for colours that were not
 * added and have none near them, so this can make the palette longer. */
guint8 histogram_place(Histogram *histogram, guint32 colour);

const Palette *histogram_palette(const Histogram *histogram);
