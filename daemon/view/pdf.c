/* A canvas's sheets as a PDF that prints at true size. */
#include "daemon/view/painter.h"

#include <cairo-pdf.h>

static const double POINTS_A_MILLIMETRE = 72 / 25.4;

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned count)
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
    g_autoptr(cairo_surface_t) pdf = cairo_pdf_surface_create_for_stream(write_bytes, file, 1, 1);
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
