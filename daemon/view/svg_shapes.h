/* Writing a canvas's shapes as SVG elements. */
#pragma once

#include "daemon/view/picture.h"

typedef struct {
    GString *out;
    const Canvas *canvas;
    const Locale *locale;
    const SvgPage *page; /* NULL for a file of its own, which has colours in place of classes */
    bool first_time;     /* what is written is being remembered */
} Svg;

/* The attributes that shapes rely on an ancestor to have. */
#define SVG_DEFAULTS                                                                               \
    " fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" text-anchor=\"middle\""

void svg_shapes(const Svg *svg, const Shape *shapes, guint count);

/* A <defs> with every symbol. */
void svg_symbols(const Svg *svg);

/* Writes the group that starts with this SHAPE_FIXED. Returns how many shapes that took. */
guint svg_fixed_group(const Svg *svg, const Shape *group);

/* Each of these writes `before` first. */
void svg_number(const Svg *svg, const char *before, float number);
void svg_point(const Svg *svg, const char *before, Point point);
void svg_symbol_id(const Svg *svg, const char *before, const Symbol *symbol);
void svg_words(const Svg *svg, const char *before, const json_t *words);
