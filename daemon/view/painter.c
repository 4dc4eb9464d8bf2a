/* Shapes on a cairo surface, and a canvas as PDF. */
#include "daemon/view/painter.h"

#include <cairo-ft.h>
#include <cairo-pdf.h>

#include "daemon/base/embedded.h"
#include "daemon/view/look.h"
#include "daemon/view/picture.h"

typedef struct {
    cairo_t *cairo;
    const Point *points;
    const GArray *symbols;
    const Locale *locale;
} Painter;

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

/* The face is never freed, so that its glyphs stay cached. cairo locks it around each use. */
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

/* `scale` is the surface's units to one of the canvas. */
static Painter painter_start(cairo_surface_t *surface, double scale, const Point *points,
                             const Locale *locale)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    choose_font(cairo);
    return (Painter){cairo, points, .locale = locale};
}

static void painter_clear(Painter *painter)
{
    if (cairo_status(painter->cairo))
        g_critical("a picture is incomplete: %s",
                   cairo_status_to_string(cairo_status(painter->cairo)));
    cairo_destroy(painter->cairo);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Painter, painter_clear)

static void choose_ink(cairo_t *cairo, Ink ink)
{
    guint32 colour = look_colour(ink);
    cairo_set_source_rgb(cairo, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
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
        Point point = painter->points[shape->first_point + i];
        cairo_line_to(cairo, point.x, point.y);
    }
    if (shape->kind != SHAPE_LINE)
        cairo_close_path(cairo);
    paint_path(cairo, &shape->paint);
}

char *painter_text(const Shape *text, const Locale *locale)
{
    return text->text ? g_utf8_make_valid(text->text, -1) : words_say(locale, text->label);
}

double painter_text_width(const char *text, double size)
{
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
    g_auto(Painter) painter = painter_start(surface, 1, NULL, NULL);
    cairo_text_extents_t extents;
    cairo_set_font_size(painter.cairo, size);
    cairo_text_extents(painter.cairo, text, &extents);
    return extents.x_advance;
}

static void paint_text(const Painter *painter, const Shape *shape)
{
    cairo_t *cairo = painter->cairo;
    g_autofree char *text = painter_text(shape, painter->locale);
    cairo_text_extents_t extents;
    cairo_set_font_size(cairo, shape->radius);
    cairo_text_extents(cairo, text, &extents);
    cairo_move_to(cairo, shape->at.x - extents.x_advance / 2,
                  shape->at.y + LOOK_BASELINE * shape->radius);
    choose_ink(cairo, shape->paint.fill);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
}

static void painter_shape(const Painter *painter, const Shape *shape);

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

static void painter_shape(const Painter *painter, const Shape *shape)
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
            paint_shapes(painter, &g_array_index(painter->symbols, Symbol, shape->symbol).shapes,
                         shape->at, shape->quarters, shape->scale);
        break;
    default:
        paint_figure(painter, shape);
    }
}

void painter_paint(cairo_surface_t *surface, const Motif *motif)
{
    g_auto(Painter) painter = painter_start(surface, 1, motif->points, motif->locale);
    paint_shapes(&painter, &(Shapes){(Shape *)motif->shapes, motif->count}, motif->at,
                 motif->quarters, motif->scale);
}

static const double POINTS_A_MILLIMETRE = 72 / 25.4;

static cairo_status_t write_pdf_bytes(void *file, const unsigned char *bytes, unsigned count)
{
    g_byte_array_append(file, bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

static void add_page(cairo_surface_t *pdf, const Panel *sheet, const Canvas *canvas,
                     const Locale *locale)
{
    cairo_pdf_surface_set_size(pdf, sheet->size.x * POINTS_A_MILLIMETRE,
                               sheet->size.y * POINTS_A_MILLIMETRE);
    g_auto(Painter) painter = painter_start(pdf, POINTS_A_MILLIMETRE,
                                            (const Point *)(void *)canvas->points->data, locale);
    painter.symbols = canvas->symbols;
    paint_shapes(&painter, &sheet->shapes, (Point){0}, 0, 1);
    cairo_show_page(painter.cairo);
}

GBytes *picture_pdf(const Canvas *canvas, const Locale *locale)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_autoptr(cairo_surface_t) pdf =
        cairo_pdf_surface_create_for_stream(write_pdf_bytes, file, 1, 1);
    int pages = 0;
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        if (panel->role == PANEL_SHEET) {
            add_page(pdf, panel, canvas, locale);
            pages++;
        }
    }
    cairo_surface_finish(pdf);
    return pages ? g_byte_array_free_to_bytes(g_steal_pointer(&file)) : NULL;
}
