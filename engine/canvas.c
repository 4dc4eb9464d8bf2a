#include "engine/canvas.h"

json_t *brief_as_phrase(const Brief *brief)
{
    return phrase(brief->code, "{s:o, s:s, s:i}", brief->hole, phrase(brief->thing, NULL), "square",
                  brief->square, "count", brief->count);
}

static void clear_shape(void *shape)
{
    json_decref(((Shape *)shape)->label);
}

static void clear_panel(void *data)
{
    Panel *panel = data;
    json_decref(panel->title);
    g_array_unref(panel->shapes);
}

static void clear_symbol(void *symbol)
{
    g_array_unref(((Symbol *)symbol)->shapes);
}

static GArray *array_of(guint size, guint room, GDestroyNotify clear)
{
    GArray *array = g_array_sized_new(false, false, size, room);
    g_array_set_clear_func(array, clear);
    return array;
}

Canvas *canvas_new(void)
{
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->panels = array_of(sizeof(Panel), 4, clear_panel);
    canvas->symbols = array_of(sizeof(Symbol), 40, clear_symbol);
    canvas->points = array_of(sizeof(Point), 256, NULL);
    canvas->texts = g_string_chunk_new(1024);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_array_unref(canvas->panels);
    g_array_unref(canvas->symbols);
    g_array_unref(canvas->points);
    g_string_chunk_free(canvas->texts);
    g_free(canvas);
}

static void add(Canvas *canvas, Shape shape)
{
    if (shape.text)
        shape.text = g_string_chunk_insert(canvas->texts, shape.text);
    g_array_append_val(canvas->pen, shape);
}

static void add_points(Canvas *canvas, ShapeKind kind, const Point *points, guint count,
                       Paint paint)
{
    add(canvas, (Shape){kind, paint, .first_point = canvas->points->len, .points = count});
    g_array_append_vals(canvas->points, points, count);
}

void canvas_panel(Canvas *canvas, PanelRole role, json_t *title, Point size)
{
    canvas->pen = array_of(sizeof(Shape), 64, clear_shape);
    Panel panel = {role, title, size, canvas->pen};
    g_array_append_val(canvas->panels, panel);
}

void canvas_rect(Canvas *canvas, Point at, Point size, float radius, Paint paint)
{
    add(canvas, (Shape){SHAPE_RECT, paint, at, size, radius});
}

void canvas_circle(Canvas *canvas, Point centre, float radius, Paint paint)
{
    add(canvas, (Shape){SHAPE_CIRCLE, paint, centre, .radius = radius});
}

void canvas_polygon(Canvas *canvas, const Point *points, guint count, Paint paint)
{
    add_points(canvas, SHAPE_POLYGON, points, count, paint);
}

void canvas_line(Canvas *canvas, const Point *points, guint count, Paint paint)
{
    add_points(canvas, SHAPE_LINE, points, count, paint);
}

void canvas_text(Canvas *canvas, Point centre, float size, Ink ink, const char *text)
{
    add(canvas, (Shape){SHAPE_TEXT, {.fill = ink}, centre, .radius = size, .text = text});
}

void canvas_words(Canvas *canvas, Point centre, float size, Ink ink, json_t *words)
{
    add(canvas, (Shape){SHAPE_TEXT, {.fill = ink}, centre, .radius = size, .label = words});
}

int canvas_symbol(Canvas *canvas, const char *name, void (*draw)(Canvas *, const void *),
                  const void *subject)
{
    guint hash = g_str_hash(name);
    for (guint i = 0; i < canvas->symbols->len; i++) {
        const Symbol *known = &g_array_index(canvas->symbols, Symbol, i);
        if (known->hash == hash && g_str_equal(known->name, name))
            return (int)i;
    }

    GArray *panel_pen = canvas->pen;
    canvas->pen = array_of(sizeof(Shape), 4, clear_shape);
    draw(canvas, subject);
    Symbol symbol = {g_string_chunk_insert(canvas->texts, name), hash, canvas->pen};
    g_array_append_val(canvas->symbols, symbol);
    canvas->pen = panel_pen;
    return (int)canvas->symbols->len - 1;
}

void canvas_stamp(Canvas *canvas, int symbol, Point at, int quarters, float scale)
{
    add(canvas,
        (Shape){SHAPE_STAMP, .at = at, .symbol = symbol, .quarters = quarters, .scale = scale});
}

void canvas_group(Canvas *canvas, json_t *label, const char *draft)
{
    add(canvas, (Shape){SHAPE_GROUP, .text = draft, .label = label});
}

void canvas_group_brief(Canvas *canvas, Brief label, const char *draft)
{
    add(canvas, (Shape){SHAPE_GROUP, .text = draft, .brief = label});
}

void canvas_group_end(Canvas *canvas)
{
    add(canvas, (Shape){SHAPE_GROUP_END});
}
