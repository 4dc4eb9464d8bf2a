/* Drawing a canvas's shapes with cairo, in the light theme and the embedded font. */
#pragma once

#include "daemon/view/picture.h"

#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct {
    cairo_t *cairo;
    const Canvas *canvas;
    const Locale *locale;
} Painter;

/* `scale` is the surface's units to one of the canvas. */
Painter painter_start(cairo_surface_t *surface, double scale, const Canvas *canvas,
                      const Locale *locale);
void painter_clear(Painter *painter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Painter, painter_clear)

/* Covers the whole surface. */
void painter_flood(const Painter *painter, Ink ink);
void painter_shape(const Painter *painter, const Shape *shape);
void painter_panel(const Painter *painter, const Panel *panel, Point at);
