/* A canvas as a small, sharp PNG for a mail. */
#include "daemon/view/look.h"
#include "daemon/view/painter.h"
#include "daemon/view/palette.h"

#include <math.h>
#include <png.h>

enum { SHARPEST = 2, MOST_PIXELS = 1800 * 1000, LONGEST_SIDE = 8000, COMPRESSION = 3 };
enum { BAND_PIXELS = 200 * 1000 };

static double scale_for(Point size)
{
    double scale = MIN(SHARPEST, sqrt(MOST_PIXELS / ((double)size.x * size.y)));
    scale = MIN(scale, LONGEST_SIDE / MAX(size.x, size.y));
    /* In eighths a square is a whole number of pixels: equal tiles look equal, and pack well. */
    return scale < 0.5 ? scale : floor(scale * 8) / 8;
}

static void paint(cairo_surface_t *band, const Spread *spread, const Canvas *canvas,
                  const Locale *locale)
{
    g_auto(Painter) painter = painter_start(band, scale_for(spread->size), canvas, locale);
    painter_flood(&painter, INK_PAPER);
    for (guint i = 0; i < spread->placed->len; i++) {
        const Placed *placed = &g_array_index(spread->placed, Placed, i);
        if (placed->caption.label)
            painter_shape(&painter, &placed->caption);
        painter_panel(&painter, placed->panel, placed->at);
    }
    cairo_surface_flush(band);
}

/* All its pixels at once would be a fifth of the daemon's memory. */
static Histogram *paint_in_bands(const Spread *spread, const Canvas *canvas, const Locale *locale,
                                 int width, int height)
{
    int rows = MIN(height, BAND_PIXELS / width);
    g_autoptr(cairo_surface_t) band = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, rows);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(band);
    g_assert(pixels && cairo_image_surface_get_stride(band) == (int)(width * sizeof *pixels));
    Histogram *histogram = census_new();
    for (int top = 0; top < height; top += rows) {
        cairo_surface_set_device_offset(band, 0, -top);
        paint(band, spread, canvas, locale);
        census_add(histogram, pixels, (size_t)MIN(rows, height - top) * width);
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
        census_read(histogram, places, width);
        png_write_row(png, places);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

GBytes *picture_png(const Canvas *canvas, PanelRole role, const Locale *locale, Point *shown)
{
    g_auto(Spread) spread = look_spread(canvas, role);
    if (shown)
        *shown = spread.size;
    if (!spread.placed->len)
        return NULL;
    double scale = scale_for(spread.size);
    int width = (int)ceil(spread.size.x * scale), height = (int)ceil(spread.size.y * scale);
    g_autoptr(Histogram) histogram = paint_in_bands(&spread, canvas, locale, width, height);
    g_autoptr(GArray) exact = flat_colours(canvas);
    Palette palette = census_choose(histogram, exact);
    return encode(histogram, width, height, &palette);
}
