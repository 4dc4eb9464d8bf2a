#include "daemon/view/crop.h"

#include <math.h>

#include "daemon/view/look.h"

enum { AROUND_FOCUS = 2 }; /* squares */

/* A game whose squares are large has details on its pieces, which must stay legible too. */
#define SMALLEST_SCALE 0.55F

/* The least and greatest centres of some squares. */
typedef struct {
    Point least, most;
} Extent;

/* Of the squares whose centres lie from `left` to `right`. Without any, least exceeds most. */
static Extent extent_between(const GArray *centres, float left, float right)
{
    Extent extent = {{G_MAXFLOAT, G_MAXFLOAT}, {-G_MAXFLOAT, -G_MAXFLOAT}};
    for (guint i = 0; i < centres->len; i++) {
        Point at = g_array_index(centres, Point, i);
        if (at.x >= left && at.x <= right)
            extent = (Extent){{MIN(extent.least.x, at.x), MIN(extent.least.y, at.y)},
                              {MAX(extent.most.x, at.x), MAX(extent.most.y, at.y)}};
    }
    return extent;
}

static Extent extent_of(const GArray *centres)
{
    return extent_between(centres, -G_MAXFLOAT, G_MAXFLOAT);
}

static float widest_legible(const Panel *panel)
{
    float name_scale = CROP_SMALLEST_FONT / (panel->square * CANVAS_NAME_SHARE);
    return CROP_PHONE_WIDTH / MAX(name_scale, SMALLEST_SCALE);
}

bool crop_whole_is_legible(const Canvas *canvas)
{
    g_auto(Spread) spread = look_spread(canvas, PANEL_TABLE);
    for (guint i = 0; i < spread.placed->len; i++) {
        const Panel *panel = g_array_index(spread.placed, Placed, i).panel;
        if (panel->named->len && spread.size.x > widest_legible(panel))
            return false;
    }
    return true;
}

/* Cuts `area` into as few strips of one width as will do. Each is only as high as the named squares
 * in it, which surround every tile. */
static void add_strips(GArray *crops, const Panel *panel, Extent area)
{
    float square = panel->square;
    int columns = (int)roundf((area.most.x - area.least.x) / square) + 1;
    int most = (int)(widest_legible(panel) / square);
    int strips = MAX(1, (columns - 1 + most - 2) / (most - 1));
    int width = (columns - 1 + strips - 1) / strips + 1;
    for (int i = 0; i < strips; i++) {
        int first = MIN(i * (width - 1), columns - width);
        float left = area.least.x + ((float)first - 0.5F) * square;
        Extent named = extent_between(panel->named, left, left + (float)width * square);
        float top = MAX(named.least.y, area.least.y), bottom = MIN(named.most.y, area.most.y);
        Crop crop = {
            panel, {left, top - square / 2}, {(float)width * square, bottom - top + square}};
        if (top <= bottom)
            g_array_append_val(crops, crop);
    }
}

GArray *crop_strips(const Canvas *canvas)
{
    GArray *crops = g_array_new(false, false, sizeof(Crop));
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        if (panel->named->len)
            add_strips(crops, panel, extent_of(panel->named));
    }
    return crops;
}

GArray *crop_close_ups(const Canvas *canvas)
{
    GArray *crops = g_array_new(false, false, sizeof(Crop));
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        if (!panel->named->len || !panel->focus->len)
            continue;
        Extent all = extent_of(panel->named), focus = extent_of(panel->focus);
        float margin = AROUND_FOCUS * panel->square;
        add_strips(crops, panel,
                   (Extent){{MAX(all.least.x, focus.least.x - margin), focus.least.y - margin},
                            {MIN(all.most.x, focus.most.x + margin), focus.most.y + margin}});
    }
    return crops;
}
