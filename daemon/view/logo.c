#include "daemon/view/logo.h"

#include <cairo.h>
#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h> /* It needs stdio.h first. */

#include <jerror.h>

/* A progressive JPEG is decoded once for each scan, and an ordinary one has about ten. */
enum { MOST_MEGAPIXELS = 16, LONGEST_SIDE = 8192, MOST_SCANS = 50 };

typedef struct {
    cairo_surface_t *pixels;
    int orientation; /* as in Exif: 1 is upright */
} Decoded;

static bool refuse_damaged(GError **error)
{
    return refuse(error, REFUSED_BY_RULES, "logo.damaged", NULL);
}

static bool check_size(guint32 width, guint32 height, GError **error)
{
    if (MAX(width, height) <= LONGEST_SIDE && width * height <= MOST_MEGAPIXELS * 1024 * 1024)
        return true;
    return refuse(error, REFUSED_BY_RULES, "logo.too_large", "{s:I, s:I, s:i, s:i}", "width",
                  (json_int_t)width, "height", (json_int_t)height, "megapixels", MOST_MEGAPIXELS,
                  "side", LONGEST_SIDE);
}

/* The pixels of a new surface, row after row, or NULL if there is no memory for them. */
static guint32 *allocate(Decoded *decoded, guint32 width, guint32 height)
{
    decoded->pixels = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
    return (void *)cairo_image_surface_get_data(decoded->pixels);
}

/* Cairo's pixel, from red, green and blue, each scaled by `level` out of 255. */
static guint32 pixel(const guint8 *rgb, guint32 level, guint32 alpha)
{
    return alpha << 24 | rgb[0] * level / 255 << 16 | rgb[1] * level / 255 << 8 |
           rgb[2] * level / 255;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

static bool decode_png(const void *file, gsize size, Decoded *decoded, GError **error)
{
    g_auto(png_image) image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file, size))
        return refuse_damaged(error);
    if (!check_size(image.width, image.height, error))
        return false;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    guint32 *pixels = allocate(decoded, image.width, image.height);
    if (!pixels || !png_image_finish_read(&image, NULL, pixels, 0, NULL))
        return refuse_damaged(error);
    for (gsize i = 0; i < (gsize)image.width * image.height; i++) {
        const guint8 *rgba = (const guint8 *)&pixels[i];
        pixels[i] = pixel(rgba, rgba[3], rgba[3]);
    }
    return true;
}

static guint32 exif_number(const guint8 *tiff, gsize at, int bytes)
{
    guint32 number = 0;
    for (int i = 0; i < bytes; i++)
        number = number << 8 | tiff[at + (gsize)(tiff[0] == 'M' ? i : bytes - 1 - i)];
    return number;
}

/* A phone stores a photo as its sensor saw it, and notes in a tag how it is to be turned. */
static int exif_orientation(jpeg_saved_marker_ptr marker)
{
    enum { PREFIX = 6, HEADER = 8, ENTRY = 12, ORIENTATION_TAG = 0x112 };
    while (marker &&
           (marker->data_length < PREFIX + HEADER || memcmp(marker->data, "Exif", 5) != 0))
        marker = marker->next;
    if (!marker)
        return 1;
    const guint8 *tiff = marker->data + PREFIX;
    gsize size = marker->data_length - PREFIX, directory = exif_number(tiff, 4, 4);
    guint32 entries = directory <= size - 2 ? exif_number(tiff, directory, 2) : 0;
    for (gsize at = directory + 2; entries && at + ENTRY <= size; entries--, at += ENTRY)
        if (exif_number(tiff, at, 2) == ORIENTATION_TAG)
            return (int)exif_number(tiff, at + 8, 2);
    return 1;
}

static void on_jpeg_error(j_common_ptr jpeg)
{
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

/* libjpeg only warns of a file that is cut short, and would fill the rest with grey. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER)
        on_jpeg_error(jpeg);
}

static void on_jpeg_progress(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_SCANS)
        on_jpeg_error(jpeg);
}

/* libjpeg may jump out of this function, so it owns nothing. */
static bool read_jpeg(j_decompress_ptr jpeg, Decoded *decoded, GError **error)
{
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 4096);
    jpeg_read_header(jpeg, true);
    if (!check_size(jpeg->image_width, jpeg->image_height, error))
        return false;
    decoded->orientation = exif_orientation(jpeg->marker_list);
    bool cmyk = jpeg->num_components == 4; /* stored inverted, so black scales the other three */
    jpeg->out_color_space = cmyk ? JCS_CMYK : JCS_RGB;
    jpeg->scale_denom = CLAMP(MAX(jpeg->image_width, jpeg->image_height) / LOGO_SIDE / 2, 1, 8);
    jpeg_start_decompress(jpeg);
    guint32 *pixels = allocate(decoded, jpeg->output_width, jpeg->output_height);
    if (!pixels)
        return refuse_damaged(error);
    JSAMPARRAY row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * 4, 1);
    while (jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, row, 1);
        const guint8 *from = row[0];
        for (guint32 x = 0; x < jpeg->output_width; x++, from += jpeg->output_components)
            *pixels++ = pixel(from, cmyk ? from[3] : 255, 255);
    }
    return true;
}

static bool read_jpeg_or_refuse(j_decompress_ptr jpeg, const void *file, gsize size,
                                Decoded *decoded, GError **error)
{
    if (setjmp(*(jmp_buf *)jpeg->client_data))
        return refuse_damaged(error);
    struct jpeg_progress_mgr progress = {.progress_monitor = on_jpeg_progress};
    jpeg_create_decompress(jpeg);
    jpeg->progress = &progress;
    jpeg_mem_src(jpeg, file, size);
    bool read = read_jpeg(jpeg, decoded, error);
    jpeg->progress = NULL;
    return read;
}

static bool decode_jpeg(const void *file, gsize size, Decoded *decoded, GError **error)
{
    jmp_buf failed;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &failed};
    errors.error_exit = on_jpeg_error;
    errors.emit_message = on_jpeg_message;
    bool read = read_jpeg_or_refuse(&jpeg, file, size, decoded, error);
    jpeg_destroy_decompress(&jpeg);
    return read;
}

static cairo_status_t append(void *png, const unsigned char *data, unsigned size)
{
    g_byte_array_append(png, data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* How each Exif orientation maps the unit square onto itself. */
static const cairo_matrix_t TURNS[] = {
    {1, 0, 0, 1, 0, 0}, {-1, 0, 0, 1, 1, 0}, {-1, 0, 0, -1, 1, 1}, {1, 0, 0, -1, 0, 1},
    {0, 1, 1, 0, 0, 0}, {0, 1, -1, 0, 1, 0}, {0, -1, -1, 0, 1, 1}, {0, -1, 1, 0, 0, 1},
};

static GBytes *encode(const Decoded *decoded, GError **error)
{
    int orientation = decoded->orientation;
    const cairo_matrix_t *turn = &TURNS[orientation >= 1 && orientation <= 8 ? orientation - 1 : 0];
    int width = cairo_image_surface_get_width(decoded->pixels);
    int height = cairo_image_surface_get_height(decoded->pixels);
    int longest = MAX(MAX(width, height), LOGO_SIDE);
    bool sideways = turn->xx == 0;
    int across = MAX((sideways ? height : width) * LOGO_SIDE / longest, 1);
    int down = MAX((sideways ? width : height) * LOGO_SIDE / longest, 1);

    cairo_surface_t *logo = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, across, down);
    cairo_t *cr = cairo_create(logo);
    cairo_scale(cr, across, down);
    cairo_transform(cr, turn);
    cairo_scale(cr, 1.0 / width, 1.0 / height);
    cairo_surface_mark_dirty(decoded->pixels);
    cairo_set_source_surface(cr, decoded->pixels, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    g_autoptr(GByteArray) png = g_byte_array_new();
    bool written = !cairo_status(cr) && !cairo_surface_write_to_png_stream(logo, append, png);
    cairo_destroy(cr);
    cairo_surface_destroy(logo);
    if (!written)
        refuse_damaged(error);
    return written ? g_bytes_new(png->data, png->len) : NULL;
}

static bool decode(const void *file, gsize size, Decoded *decoded, GError **error)
{
    if (size >= 8 && png_sig_cmp(file, 0, 8) == 0)
        return decode_png(file, size, decoded, error);
    if (size >= 3 && memcmp(file, "\xff\xd8\xff", 3) == 0)
        return decode_jpeg(file, size, decoded, error);
    return refuse(error, REFUSED_BY_RULES, "logo.format", NULL);
}

GBytes *logo_from_upload(const void *file, gsize size, GError **error)
{
    /* One picture at a time, since the largest takes much of a small machine's memory. */
    static GMutex busy;
    g_mutex_lock(&busy);
    Decoded decoded = {.orientation = 1};
    GBytes *png = decode(file, size, &decoded, error) ? encode(&decoded, error) : NULL;
    cairo_surface_destroy(decoded.pixels);
    g_mutex_unlock(&busy);
    return png;
}
