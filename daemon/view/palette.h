/* Bringing a drawing of flat colours and smoothed edges down to 256 colours. */
#pragma once

#include <glib.h>

enum { PALETTE_MOST = 256 };

typedef struct {
    guint32 colours[PALETTE_MOST]; /* 0xrrggbb */
    int count;
} Palette;

/* `pixels` are 0x??rrggbb, and are used up: afterwards their first `count` bytes are places in
 * the palette. The colours in `exact`, an array of guint32, stay as they are if they all fit. */
Palette palette_reduce(guint32 *pixels, size_t count, const GArray *exact);
