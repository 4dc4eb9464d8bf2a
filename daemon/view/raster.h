/* A spread as pixels of one byte, each a place in a palette. It is put together from sprites. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/view/look.h"
#include "daemon/view/palette.h"

typedef struct {
    int width, height;
    Histogram *histogram;
    GHashTable *stencils;
    GArray *copies;
} Raster;

/* `scale` is the pixels to a unit of the canvas. */
Raster *raster_new(const Spread *spread, double scale, const Canvas *canvas, const Locale *locale);
void raster_free(Raster *raster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Raster, raster_free)

/* The rows from `top` up to `bottom`, which lie `stride` bytes apart. */
typedef struct {
    guint8 *pixels;
    size_t stride;
    int top, bottom;
} Band;

/* This can add colours to the histogram's palette. */
void raster_paint(Raster *raster, const Band *band);
