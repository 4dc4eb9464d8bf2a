/* Drawing shapes with cairo, in the light theme and the embedded font. */
#pragma once

#include <cairo.h>

#include "daemon/base/words.h"
#include "engine/canvas.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* Shapes that are painted as one, and how they lie on a surface. None of them is a stamp. */
typedef struct {
    const Shape *shapes;
    guint count;
    const Point *points; /* those that the shapes refer to */
    const Locale *locale;
    Point at; /* where their 0,0 goes */
    float scale;
    int quarters;
} Motif;

void painter_paint(cairo_surface_t *surface, const Motif *motif);

/* What a SHAPE_TEXT says, as valid UTF-8. */
char *painter_text(const Shape *text, const Locale *locale);

/* How far the pen moves on after `text`, in a font of `size`. */
double painter_text_width(const char *text, double size);
