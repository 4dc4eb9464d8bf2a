#include "engine/canvas.h"

#include <string.h>

static void clear_panel(void *data)
{
    Panel *panel = data;
    json_decref(panel->title);
    g_free(panel->shapes.at);
    g_array_unref(panel->named);
    g_array_unref(panel->focus);
}

static void clear_symbol(void *symbol)
{
    g_free(((Symbol *)symbol)->shapes.at);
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
    canvas->labels = json_array();
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_array_unref(canvas->panels);
    g_array_unref(canvas->symbols);
    g_array_unref(canvas->points);
    g_string_chunk_free(canvas->texts);
    json_decref(canvas->labels);
    g_free(canvas);
}

static Shapes shapes_for(guint room)
{
    return (Shapes){g_new(Shape, room), .room = room};
}

static void add(Canvas *canvas, Shape shape)
{
    Shapes *pen = canvas->pen;
    if (pen->count == pen->room)
        pen->at = g_renew(Shape, pen->at, pen->room *= 2);
    pen->at[pen->count++] = shape;
}

static const char *keep_text(Canvas *canvas, const char *text)
{
    return text ? g_string_chunk_insert(canvas->texts, text) : NULL;
}

static const json_t *keep_label(Canvas *canvas, json_t *label)
{
    json_array_append_new(canvas->labels, label);
    return label;
}

static void add_points(Canvas *canvas, ShapeKind kind, const Point *points, guint count,
                       Paint paint)
{
    add(canvas, (Shape){kind, paint, .first_point = canvas->points->len, .points = count});
    g_array_append_vals(canvas->points, points, count);
}

static Panel *last_panel(const Canvas *canvas)
{
    return &g_array_index(canvas->panels, Panel, canvas->panels->len - 1);
}

void canvas_panel(Canvas *canvas, PanelRole role, json_t *title, Point size)
{
    Panel panel = {role,
                   title,
                   size,
                   shapes_for(role == PANEL_HAND ? 32 : 256),
                   .named = array_of(sizeof(Point), 0, NULL),
                   .focus = array_of(sizeof(Point), 0, NULL)};
    g_array_append_val(canvas->panels, panel);
    canvas->pen = &last_panel(canvas)->shapes;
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
    add(canvas,
        (Shape){
            SHAPE_TEXT, {.fill = ink}, centre, .radius = size, .text = keep_text(canvas, text)});
}

void canvas_words(Canvas *canvas, Point centre, float size, Ink ink, json_t *words)
{
    add(canvas,
        (Shape){
            SHAPE_TEXT, {.fill = ink}, centre, .radius = size, .label = keep_label(canvas, words)});
}

void canvas_name_square(Canvas *canvas, Point centre, float width, Square square)
{
    Panel *panel = last_panel(canvas);
    panel->square = width;
    g_array_append_val(panel->named, centre);
    float size = width * CANVAS_NAME_SHARE;
    SquareName column = square_column_name(square.x);
    if (strlen(column.text) == 1) {
        canvas_text(canvas, centre, size, INK_FAINT, square_name(square).text);
        return;
    }
    /* A name such as ZW50 is wider than its square, so it takes two lines. */
    canvas_text(canvas, (Point){centre.x, centre.y - size / 2}, size, INK_FAINT, column.text);
    canvas_text(canvas, (Point){centre.x, centre.y + size / 2}, size, INK_FAINT,
                square_row_name(square.y).text);
}

void canvas_focus(Canvas *canvas, Point centre)
{
    g_array_append_val(last_panel(canvas)->focus, centre);
}

int canvas_symbol(Canvas *canvas, const char *name, void (*draw)(Canvas *, const void *),
                  const void *subject)
{
    for (guint i = 0; i < canvas->symbols->len; i++)
        if (g_str_equal(g_array_index(canvas->symbols, Symbol, i).name, name))
            return (int)i;
    Symbol symbol = {keep_text(canvas, name), shapes_for(4)};
    Shapes *panel_shapes = canvas->pen;
    canvas->pen = &symbol.shapes;
    draw(canvas, subject);
    canvas->pen = panel_shapes;
    g_array_append_val(canvas->symbols, symbol);
    return (int)canvas->symbols->len - 1;
}

void canvas_stamp(Canvas *canvas, int symbol, Point at, int quarters, float scale)
{
    add(canvas,
        (Shape){SHAPE_STAMP, .at = at, .symbol = symbol, .quarters = quarters, .scale = scale});
}

void canvas_group(Canvas *canvas, json_t *label, const char *draft)
{
    add(canvas,
        (Shape){SHAPE_GROUP, .text = keep_text(canvas, draft), .label = keep_label(canvas, label)});
}

void canvas_group_end(Canvas *canvas)
{
    add(canvas, (Shape){SHAPE_GROUP_END});
}

void canvas_thing(Canvas *canvas, const char *name)
{
    canvas->pen->at[canvas->pen->count - 1].thing = keep_text(canvas, name);
}

void canvas_grid(Canvas *canvas, Point origin, float pitch)
{
    Panel *panel = &g_array_index(canvas->panels, Panel, canvas->panels->len - 1);
    panel->origin = origin;
    panel->pitch = pitch;
}

const char *canvas_symbol_name(const Canvas *canvas, int symbol)
{
    return g_array_index(canvas->symbols, Symbol, symbol).name;
}
