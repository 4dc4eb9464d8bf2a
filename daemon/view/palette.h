/* Bringing a drawing of flat colours and smoothed edges down to 256 colours. */
#pragma once

#include <glib.h>

enum { PALETTE_MOST = 256 };

typedef struct {
    guint32 colours[PALETTE_MOST]; /* 0xrrggbb */
    int count;
} Palette;

/* A drawing as runs of one colour, which take a fraction of the memory that its pixels would. */
typedef struct Histogram Histogram;

Histogram *histogram_new(void);
void histogram_free(Histogram *histogram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Histogram, histogram_free)

/* The drawing's next pixels, as 0x??rrggbb. */
void histogram_add(Histogram *histogram, const guint32 *pixels, size_t count);

/* Call it once, after the last pixel. The colours in `exact` (of guint32) go first. */
Palette histogram_choose(Histogram *histogram, const GArray *exact);

/* After that: the next pixels, from the first on, as places in the palette. */
void histogram_read(Histogram *histogram, guint8 *places, size_t count);
