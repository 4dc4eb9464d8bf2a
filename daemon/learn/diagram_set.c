#include "daemon/learn/diagram_set.h"

#include <math.h>

enum { CLOSE_MARGIN = 7 }; /* room for the frame that points a piece out */

DiagramSet diagram_set_begin(void)
{
    return (DiagramSet){canvas_new(), json_array()};
}

void diagram_set_clear(DiagramSet *diagrams)
{
    g_clear_pointer(&diagrams->canvas, canvas_free);
    json_decref(g_steal_pointer(&diagrams->pictures));
}

/* Half the width of a piece: its outline is a rectangle around 0,0. */
static float reach_of(const Canvas *canvas, const Shape *stamp)
{
    const Shapes *shapes = &g_array_index(canvas->symbols, Symbol, stamp->symbol).shapes;
    float reach = CANVAS_SQUARE / 2.0F;
    for (guint i = 0; i < shapes->count; i++)
        if (shapes->at[i].kind == SHAPE_RECT)
            reach = MAX(reach, -shapes->at[i].at.x * stamp->scale);
    return reach + CLOSE_MARGIN;
}

static json_t *box_between(Point least, Point most)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "x", (int)floorf(least.x), "y", (int)floorf(least.y),
                     "width", (int)ceilf(most.x - least.x), "height", (int)ceilf(most.y - least.y));
}

static json_t *box_around_pieces(const Canvas *canvas, const Panel *panel)
{
    Point least = panel->size, most = {0};
    for (guint i = 0; i < panel->shapes.count; i++) {
        const Shape *shape = &panel->shapes.at[i];
        if (shape->kind != SHAPE_STAMP)
            continue;
        float reach = reach_of(canvas, shape);
        least = (Point){MIN(least.x, shape->at.x - reach), MIN(least.y, shape->at.y - reach)};
        most = (Point){MAX(most.x, shape->at.x + reach), MAX(most.y, shape->at.y + reach)};
    }
    return most.x > least.x ? box_between(least, most) : box_between((Point){0}, panel->size);
}

/* The grid, and the names of its rows and columns. */
static void drop_squares(Panel *panel)
{
    guint kept = 0;
    for (guint i = 0; i < panel->shapes.count; i++) {
        const Shape *shape = &panel->shapes.at[i];
        if (shape->kind != SHAPE_TEXT && shape->paint.stroke != INK_GRID)
            panel->shapes.at[kept++] = *shape;
    }
    panel->shapes.count = kept;
}

static json_t *frame_panel(const Canvas *canvas, Panel *panel, Framing framing)
{
    bool close = framing.close && panel->role == PANEL_TABLE;
    if (close)
        drop_squares(panel);
    panel->role = PANEL_TABLE; /* so that picture_for_page gives one list, in the canvas's order */
    return json_pack("{s:o}", "box",
                     close ? box_around_pieces(canvas, panel)
                           : box_between((Point){0}, panel->size));
}

json_t *diagram_set_add(DiagramSet *diagrams, const GameKind *kind, const View *view,
                        const Scene *scene, Framing framing)
{
    GArray *panels = diagrams->canvas->panels;
    guint next = panels->len;
    kind->draw(view, scene, diagrams->canvas);
    json_t *added = json_array();
    while (next < panels->len) {
        Panel *panel = &g_array_index(panels, Panel, next);
        if (panel->role == PANEL_TABLE ? framing.table
                                       : panel->role == PANEL_HAND && framing.hand) {
            json_array_append_new(added, frame_panel(diagrams->canvas, panel, framing));
            next++;
        } else {
            g_array_remove_index(panels, next);
        }
    }
    json_array_extend(diagrams->pictures, added);
    return added;
}

static bool is_stamped(const Canvas *canvas, int symbol)
{
    for (guint panel = 0; panel < canvas->panels->len; panel++) {
        const Shapes *shapes = &g_array_index(canvas->panels, Panel, panel).shapes;
        for (guint i = 0; i < shapes->count; i++)
            if (shapes->at[i].kind == SHAPE_STAMP && shapes->at[i].symbol == symbol)
                return true;
    }
    return false;
}

json_t *diagram_set_finish(DiagramSet *diagrams, const Locale *locale)
{
    const Canvas *canvas = diagrams->canvas;
    for (guint i = 0; i < canvas->symbols->len; i++)
        if (!is_stamped(canvas, (int)i))
            g_array_index(canvas->symbols, Symbol, i).shapes.count = 0;

    json_auto_t *page = picture_for_page(canvas, NULL, locale);
    EACH_ITEM(picture, diagrams->pictures)
        json_object_update(picture, json_array_get(json_object_get(page, "tables"), picture_index));
    return json_incref(json_object_get(page, "symbols"));
}
