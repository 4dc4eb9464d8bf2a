#include "daemon/view/painter.h"

#include "daemon/base/embedded.h"
#include "daemon/view/look.h"

#include <cairo-ft.h>

static cairo_font_face_t *load_font(void)
{
    g_autoptr(GBytes) file = embedded_file("font.ttf");
    FT_Library library = NULL;
    FT_Face face = NULL;
    if (FT_Init_FreeType(&library) || FT_New_Memory_Face(library, g_bytes_get_data(file, NULL),
                                                         (FT_Long)g_bytes_get_size(file), 0, &face))
        g_error("FreeType can't read the embedded font: build with another, by --with-font");
    return cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);
}

/* One face for good, so that its glyphs stay cached. cairo locks it around each use. */
static cairo_font_face_t *font(void)
{
    static cairo_font_face_t *loaded;
    if (g_once_init_enter(&loaded))
        g_once_init_leave(&loaded, load_font());
    return loaded;
}

static void choose_font(cairo_t *cairo)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_font_face(cairo, font());
}

Painter painter_start(cairo_surface_t *surface, double scale, const Canvas *canvas,
                      const Locale *locale)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    choose_font(cairo);
    return (Painter){cairo, canvas, locale};
}

void painter_clear(Painter *painter)
{
    if (cairo_status(painter->cairo))
        g_critical("a picture is incomplete: %s",
                   cairo_status_to_string(cairo_status(painter->cairo)));
    cairo_destroy(painter->cairo);
}

static void choose_ink(cairo_t *cairo, Ink ink)
{
    guint32 colour = look_colour(ink);
    cairo_set_source_rgb(cairo, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
}

void painter_flood(const Painter *painter, Ink ink)
{
    choose_ink(painter->cairo, ink);
    cairo_paint(painter->cairo);
}

static void paint_path(cairo_t *cairo, const Paint *paint)
{
    if (paint->fill != INK_NONE) {
        choose_ink(cairo, paint->fill);
        cairo_fill_preserve(cairo);
    }
    if (paint->stroke != INK_NONE && paint->width > 0) {
        double dashes[] = {LOOK_DASH * paint->width, LOOK_GAP * paint->width};
        cairo_set_dash(cairo, dashes, paint->dashed ? 2 : 0, 0);
        cairo_set_line_width(cairo, paint->width);
        choose_ink(cairo, paint->stroke);
        cairo_stroke(cairo);
    }
    cairo_new_path(cairo);
}

static void trace_rect(cairo_t *cairo, const Shape *rect)
{
    double radius = MIN(rect->radius, MIN(rect->size.x, rect->size.y) / 2);
    double left = rect->at.x + radius, right = rect->at.x + rect->size.x - radius;
    double top = rect->at.y + radius, bottom = rect->at.y + rect->size.y - radius;
    cairo_move_to(cairo, left, rect->at.y); /* where SVG starts its dashes */
    cairo_arc(cairo, right, top, radius, -G_PI_2, 0);
    cairo_arc(cairo, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cairo, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cairo, left, top, radius, G_PI, 3 * G_PI_2);
}

static void paint_figure(const Painter *painter, const Shape *shape)
{
    cairo_t *cairo = painter->cairo;
    if (shape->kind == SHAPE_RECT)
        trace_rect(cairo, shape);
    if (shape->kind == SHAPE_CIRCLE)
        cairo_arc(cairo, shape->at.x, shape->at.y, shape->radius, 0, 2 * G_PI);
    for (guint i = 0; i < shape->points; i++) {
        Point point = g_array_index(painter->canvas->points, Point, shape->first_point + i);
        cairo_line_to(cairo, point.x, point.y);
    }
    if (shape->kind != SHAPE_LINE)
        cairo_close_path(cairo);
    paint_path(cairo, &shape->paint);
}

static void paint_text(const Painter *painter, const Shape *shape)
{
    cairo_t *cairo = painter->cairo;
    g_autofree char *text =
        shape->text ? g_utf8_make_valid(shape->text, -1) : words_say(painter->locale, shape->label);
    cairo_text_extents_t extents;
    cairo_set_font_size(cairo, shape->radius);
    cairo_text_extents(cairo, text, &extents);
    cairo_move_to(cairo, shape->at.x - extents.x_advance / 2,
                  shape->at.y + LOOK_BASELINE * shape->radius);
    choose_ink(cairo, shape->paint.fill);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
}

static void paint_shapes(const Painter *painter, const Shapes *shapes, Point at, int quarters,
                         float scale)
{
    static const int COSINES[] = {1, 0, -1, 0}; /* exact, so that cairo sees upright edges */
    float cosine = scale * COSINES[quarters & 3], sine = scale * COSINES[(quarters + 3) & 3];
    cairo_save(painter->cairo);
    cairo_transform(painter->cairo, &(cairo_matrix_t){cosine, sine, -sine, cosine, at.x, at.y});
    for (guint i = 0; i < shapes->count; i++)
        painter_shape(painter, &shapes->at[i]);
    cairo_restore(painter->cairo);
}

void painter_shape(const Painter *painter, const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_GROUP:
    case SHAPE_GROUP_END:
        break;
    case SHAPE_TEXT:
        if (shape->radius > 0 && shape->paint.fill != INK_NONE)
            paint_text(painter, shape);
        break;
    case SHAPE_STAMP:
        if (shape->scale != 0)
            paint_shapes(painter,
                         &g_array_index(painter->canvas->symbols, Symbol, shape->symbol).shapes,
                         shape->at, shape->quarters, shape->scale);
        break;
    default:
        paint_figure(painter, shape);
    }
}

void painter_panel(const Painter *painter, const Panel *panel, Point at)
{
    paint_shapes(painter, &panel->shapes, at, 0, 1);
}
