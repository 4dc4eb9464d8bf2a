#include "daemon/view/look.h"

#include <math.h>

/* All are multiples of STEP, so that squares fall on whole pixels at every scale of a PNG. */
enum { STEP = 8, MARGIN = 8, BETWEEN = 24, CAPTION_ROW = 24 };
enum { CAPTION_SIZE = 15 };

static const struct {
    const char *name;
    guint32 colour;
} THEME[THEME_INKS] = {
    [INK_PAPER] = {"paper", 0xf6f1e7}, [INK_GRID] = {"grid", 0xddd4c2},
    [INK_FAINT] = {"faint", 0x6f6757}, [INK_TEXT] = {"text", 0x23201a},
    [INK_MARK] = {"mark", 0xc2410c},   [INK_TARGET] = {"target", 0x0f766e},
};

guint32 look_colour(Ink ink)
{
    return ink < THEME_INKS ? THEME[ink].colour : ink & 0xffffff;
}

const char *look_ink_name(Ink ink)
{
    return ink < THEME_INKS ? THEME[ink].name : NULL;
}

static void place(Spread *spread, Placed *placed, float left)
{
    const Panel *panel = placed->panel;
    placed->at = (Point){left, MARGIN};
    if (spread->placed->len > 1) {
        placed->at.y += CAPTION_ROW;
        Point centre = {left + panel->size.x / 2, MARGIN + CAPTION_SIZE / 2.0F};
        placed->caption = (Shape){
            SHAPE_TEXT, {.fill = INK_TEXT}, centre, .radius = CAPTION_SIZE, .label = panel->title};
    }
    spread->size.x = ceilf(left + panel->size.x + MARGIN);
    spread->size.y = MAX(spread->size.y, ceilf(placed->at.y + panel->size.y + MARGIN));
}

Spread look_spread(const Canvas *canvas, PanelRole role)
{
    Spread spread = {g_array_new(false, false, sizeof(Placed))};
    for (guint i = 0; i < canvas->panels->len; i++) {
        Placed placed = {&g_array_index(canvas->panels, Panel, i)};
        if (placed.panel->role == role)
            g_array_append_val(spread.placed, placed);
    }
    float left = MARGIN;
    for (guint i = 0; i < spread.placed->len; i++) {
        Placed *placed = &g_array_index(spread.placed, Placed, i);
        place(&spread, placed, left);
        left += ceilf(placed->panel->size.x / STEP) * STEP + BETWEEN;
    }
    return spread;
}

void spread_clear(Spread *spread)
{
    g_array_unref(spread->placed);
}
