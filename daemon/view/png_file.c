/* A canvas as a PNG file with a palette. */
#include <math.h>

#include "daemon/base/deflate.h"
#include "daemon/view/picture.h"
#include "daemon/view/raster.h"

enum { SHARPEST = 2, MOST_PIXELS = 1800 * 1000, LONGEST_SIDE = 8000 };
enum { WIDEST_IN_MAIL = 900 };

static double scale_for(Point size, double sharpest)
{
    double scale = MIN(sharpest, sqrt(MOST_PIXELS / ((double)size.x * size.y)));
    scale = MIN(scale, LONGEST_SIDE / MAX(size.x, size.y));
    /* In eighths a square is a whole number of pixels: equal tiles look equal, and pack well. */
    return scale < 0.5 ? scale : floor(scale * 8) / 8;
}

static void add_number(GByteArray *file, guint32 number)
{
    guint32 bytes = GUINT32_TO_BE(number);
    g_byte_array_append(file, (const guint8 *)&bytes, sizeof bytes);
}

static void add_chunk(GByteArray *file, const char *type, const void *bytes, size_t size)
{
    add_number(file, (guint32)size);
    guint start = file->len;
    g_byte_array_append(file, (const guint8 *)type, 4);
    g_byte_array_append(file, bytes, (guint)size);
    add_number(file, deflate_crc(file->data + start, file->len - start));
}

static void add_header(GByteArray *file, const Raster *raster)
{
    enum { BITS_A_PIXEL = 8, WITH_PALETTE = 3 };
    g_autoptr(GByteArray) header = g_byte_array_new();
    add_number(header, (guint32)raster->width);
    add_number(header, (guint32)raster->height);
    g_byte_array_append(header, (const guint8[]){BITS_A_PIXEL, WITH_PALETTE, 0, 0, 0}, 5);
    g_byte_array_append(file, (const guint8 *)"\x89PNG\r\n\x1a\n", 8);
    add_chunk(file, "IHDR", header->data, header->len);
}

static void add_palette(GByteArray *file, const Palette *palette)
{
    guint8 colours[PALETTE_MOST][3];
    for (int i = 0; i < palette->count; i++)
        for (int part = 0; part < 3; part++)
            colours[i][part] = (guint8)(palette->colours[i] >> (16 - 8 * part));
    add_chunk(file, "PLTE", colours, (size_t)palette->count * sizeof *colours);
}

/* A picture is painted in bands, which stay in the processor's cache and take little memory. */
static GBytes *packed_rows(Raster *raster)
{
    enum { BAND_BYTES = 128 * 1024 };
    size_t stride = 1 + (size_t)raster->width; /* a row starts with its filter, and 0 is none */
    int rows = (int)(BAND_BYTES / stride);
    g_autofree guint8 *band = g_malloc0(rows * stride);
    Deflater *deflater = deflater_new(DEFLATE_ZLIB, NULL);
    for (int top = 0; top < raster->height; top += rows) {
        int count = MIN(rows, raster->height - top);
        raster_paint(raster, &(Band){band + 1, stride, top, top + count});
        deflater_add(deflater, band, count * stride);
    }
    return deflater_end(deflater);
}

static GBytes *encode(Raster *raster)
{
    g_autoptr(GBytes) rows = packed_rows(raster); /* painting completes the palette */
    GByteArray *file = g_byte_array_new();
    add_header(file, raster);
    add_palette(file, histogram_palette(raster->histogram));
    add_chunk(file, "IDAT", g_bytes_get_data(rows, NULL), g_bytes_get_size(rows));
    add_chunk(file, "IEND", "", 0);
    return g_byte_array_free_to_bytes(file);
}

static GBytes *spread_png(const Spread *spread, double sharpest, const Canvas *canvas,
                          const Locale *locale)
{
    if (!spread->placed->len)
        return NULL;
    g_autoptr(Raster) raster =
        raster_new(spread, scale_for(spread->size, sharpest), canvas, locale);
    return encode(raster);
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
