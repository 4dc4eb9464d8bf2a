/* A canvas as PNG or PDF, drawn with cairo in the light theme and the embedded font. */
#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo.h>
#include <math.h>
#include <png.h>

#include "daemon/base/embedded.h"
#include "daemon/view/look.h"
#include "daemon/view/palette.h"
#include "daemon/view/picture.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct {
    cairo_t *cairo;
    const Canvas *canvas;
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
static Painter painter_start(cairo_surface_t *surface, double scale, const Canvas *canvas,
                             const Locale *locale)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    choose_font(cairo);
    return (Painter){cairo, canvas, locale};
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

static void painter_flood(const Painter *painter, Ink ink)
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
            paint_shapes(painter,
                         &g_array_index(painter->canvas->symbols, Symbol, shape->symbol).shapes,
                         shape->at, shape->quarters, shape->scale);
        break;
    default:
        paint_figure(painter, shape);
    }
}

static void painter_panel(const Painter *painter, const Panel *panel, Point at)
{
    paint_shapes(painter, &panel->shapes, at, 0, 1);
}

enum { SHARPEST = 2, MOST_PIXELS = 1800 * 1000, LONGEST_SIDE = 8000, COMPRESSION = 3 };
enum { WIDEST_IN_MAIL = 900 };
enum { BAND_PIXELS = 200 * 1000 };

static double scale_for(Point size, double sharpest)
{
    double scale = MIN(sharpest, sqrt(MOST_PIXELS / ((double)size.x * size.y)));
    scale = MIN(scale, LONGEST_SIDE / MAX(size.x, size.y));
    /* In eighths a square is a whole number of pixels: equal tiles look equal, and pack well. */
    return scale < 0.5 ? scale : floor(scale * 8) / 8;
}

static void paint(cairo_surface_t *band, const Spread *spread, double scale, const Canvas *canvas,
                  const Locale *locale)
{
    g_auto(Painter) painter = painter_start(band, scale, canvas, locale);
    painter_flood(&painter, INK_PAPER);
    for (guint i = 0; i < spread->placed->len; i++) {
        const Placed *placed = &g_array_index(spread->placed, Placed, i);
        if (placed->caption.label)
            painter_shape(&painter, &placed->caption);
        painter_panel(&painter, placed->panel, placed->at);
    }
    cairo_surface_flush(band);
}

/* A picture is drawn in bands, since all its pixels would take a fifth of the daemon's memory. */
static Histogram *paint_in_bands(const Spread *spread, double scale, const Canvas *canvas,
                                 const Locale *locale, int width, int height)
{
    int rows = MIN(height, BAND_PIXELS / width);
    g_autoptr(cairo_surface_t) band = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, rows);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(band);
    g_assert(pixels && cairo_image_surface_get_stride(band) == (int)(width * sizeof *pixels));
    Histogram *histogram = histogram_new();
    for (int top = 0; top < height; top += rows) {
        cairo_surface_set_device_offset(band, 0, -top);
        paint(band, spread, scale, canvas, locale);
        histogram_add(histogram, pixels, (size_t)MIN(rows, height - top) * width);
    }
    return histogram;
}

static void add_colour(GArray *colours, Ink ink)
{
    guint32 colour = look_colour(ink);
    if (ink != INK_NONE)
        g_array_append_val(colours, colour);
}

static void add_colours(GArray *colours, const Shapes *shapes)
{
    for (guint i = 0; i < shapes->count; i++) {
        add_colour(colours, shapes->at[i].paint.fill);
        add_colour(colours, shapes->at[i].paint.stroke);
    }
}

static GArray *flat_colours(const Canvas *canvas)
{
    GArray *colours = g_array_new(false, false, sizeof(guint32));
    add_colour(colours, INK_PAPER);
    for (guint i = 0; i < canvas->symbols->len; i++)
        add_colours(colours, &g_array_index(canvas->symbols, Symbol, i).shapes);
    for (guint i = 0; i < canvas->panels->len; i++)
        add_colours(colours, &g_array_index(canvas->panels, Panel, i).shapes);
    return colours;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, (guint)count);
}

static void flush_nothing(png_structp png)
{
}

/* Writing to memory fails only when there is none left. */
static void give_up(png_structp png, png_const_charp cause)
{
    g_error("libpng: %s", cause);
}

static void set_palette(png_structp png, png_infop info, const Palette *palette)
{
    png_color colours[PALETTE_MOST];
    for (int i = 0; i < palette->count; i++) {
        guint32 colour = palette->colours[i];
        colours[i] = (png_color){colour >> 16, colour >> 8 & 255, colour & 255};
    }
    png_set_PLTE(png, info, colours, palette->count);
}

static GBytes *encode(Histogram *histogram, guint width, guint height, const Palette *palette)
{
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    png_set_compression_level(png, COMPRESSION);
    png_set_check_for_invalid_index(png, -1);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    set_palette(png, info, palette);
    png_write_info(png, info);
    g_autofree guint8 *places = g_malloc(width);
    for (guint row = 0; row < height; row++) {
        histogram_read(histogram, places, width);
        png_write_row(png, places);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

static GBytes *spread_png(const Spread *spread, double sharpest, const Canvas *canvas,
                          const Locale *locale)
{
    if (!spread->placed->len)
        return NULL;
    double scale = scale_for(spread->size, sharpest);
    int width = (int)ceil(spread->size.x * scale), height = (int)ceil(spread->size.y * scale);
    g_autoptr(Histogram) histogram = paint_in_bands(spread, scale, canvas, locale, width, height);
    g_autoptr(GArray) exact = flat_colours(canvas);
    Palette palette = histogram_choose(histogram, exact);
    return encode(histogram, width, height, &palette);
}

GBytes *picture_png(const Canvas *canvas, PanelRole role, const Locale *locale, Point *shown)
{
    g_auto(Spread) spread = look_spread(canvas, role);
    if (shown)
        *shown = spread.size;
    return spread_png(&spread, SHARPEST, canvas, locale);
}

GBytes *picture_mail_png(const Canvas *canvas, PanelRole role, const Locale *locale, Point *shown)
{
    g_auto(Spread) spread = look_spread(canvas, role);
    *shown = spread.size;
    return spread_png(&spread, MIN(SHARPEST, WIDEST_IN_MAIL / MAX(1, spread.size.x)), canvas,
                      locale);
}

static Spread spread_of_crop(const Crop *crop)
{
    Spread spread = {g_array_new(false, false, sizeof(Placed)), crop->size};
    Placed placed = {crop->panel, {-crop->at.x, -crop->at.y}};
    g_array_append_val(spread.placed, placed);
    return spread;
}

GBytes *picture_png_of_part(const Canvas *canvas, const Panel *panel, Point corner, Point size,
                            const Locale *locale)
{
    g_auto(Spread) spread = spread_of_crop(&(Crop){panel, corner, size});
    return spread_png(&spread, SHARPEST, canvas, locale);
}

GBytes *picture_crop_png(const Canvas *canvas, const Crop *crop, const Locale *locale, Point *shown)
{
    g_auto(Spread) spread = spread_of_crop(crop);
    float scale = CANVAS_SQUARE / crop->panel->square;
    *shown = (Point){roundf(crop->size.x * scale), roundf(crop->size.y * scale)};
    /* Twice the pixels that a phone shows it at. */
    return spread_png(&spread, SHARPEST * MIN(scale, CROP_PHONE_WIDTH / crop->size.x), canvas,
                      locale);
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
    g_auto(Painter) painter = painter_start(pdf, POINTS_A_MILLIMETRE, canvas, locale);
    painter_panel(&painter, sheet, (Point){0});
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
