/* Whole SVG pictures: the parts of a page, and files of their own. */
#include "daemon/base/escape.h"
#include "daemon/view/look.h"
#include "daemon/view/svg_shapes.h"

#include <math.h>

enum { USUAL_SIZE = 16 * 1024 - 1 };

static void open_root(const Svg *svg, Point size)
{
    svg_point(svg, "<svg viewBox=\"0 0 ", size);
    svg_number(svg, "\" width=\"", ceilf(size.x));
    svg_number(svg, "\" height=\"", ceilf(size.y));
    text_add(svg->out, "\"");
}

/* Ends the opening tag of the element that stands for the panel. */
static void name_panel(const Svg *svg, const Panel *panel)
{
    svg_words(svg, " role=\"group\" aria-label=\"", panel->title);
    text_add(svg->out, "\">");
}

static json_t *take_written(const Svg *svg)
{
    json_t *written = json_stringn_nocheck(svg->out->str, svg->out->len);
    g_string_truncate(svg->out, 0);
    return written;
}

static json_t *symbols_for_page(const Svg *svg)
{
    text_add(svg->out, "<svg width=\"0\" height=\"0\" display=\"none\" aria-hidden=\"true\">");
    svg_symbols(svg);
    text_add(svg->out, "</svg>");
    return take_written(svg);
}

static json_t *panel_for_page(const Svg *svg, const Panel *panel)
{
    open_root(svg, panel->size);
    name_panel(svg, panel);
    /* Only links take a tap, so that a mark drawn over one doesn't shield it. */
    text_add(svg->out, "<g" SVG_DEFAULTS " pointer-events=\"none\">");
    svg_shapes(svg, panel->shapes.at, panel->shapes.count);
    text_add(svg->out, "</g></svg>");
    return pack("{s:O?, s:o, s:i, s:i}", "title", panel->title, "svg", take_written(svg), "width",
                (int)ceilf(panel->size.x), "height", (int)ceilf(panel->size.y));
}

json_t *picture_for_page(const Canvas *canvas, const SvgPage *page, const Locale *locale)
{
    static const char *const LISTS[] = {
        [PANEL_TABLE] = "tables", [PANEL_HAND] = "hands", [PANEL_AID] = "aids"};
    g_autoptr(GString) out = g_string_sized_new(USUAL_SIZE);
    Svg svg = {out, canvas, locale, page ? page : &(SvgPage){0}};
    json_t *parts = pack("{s:o}", "symbols", symbols_for_page(&svg));
    for (size_t role = 0; role < G_N_ELEMENTS(LISTS); role++)
        json_object_set_new(parts, LISTS[role], json_array());
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        if (panel->role != PANEL_SHEET)
            json_array_append_new(json_object_get(parts, LISTS[panel->role]),
                                  panel_for_page(&svg, panel));
    }
    return parts;
}

static void add_placed(const Svg *svg, const Placed *placed)
{
    const Shapes *shapes = &placed->panel->shapes;
    if (placed->caption.label)
        svg_shapes(svg, &placed->caption, 1);
    svg_point(svg, "<g transform=\"translate(", placed->at);
    text_add(svg->out, ")\"");
    name_panel(svg, placed->panel);
    svg_shapes(svg, shapes->at, shapes->count);
    text_add(svg->out, "</g>");
}

GBytes *picture_svg(const Canvas *canvas, PanelRole role, const Locale *locale)
{
    g_auto(Spread) spread = look_spread(canvas, role);
    if (!spread.placed->len)
        return NULL;
    Svg svg = {g_string_sized_new(USUAL_SIZE), canvas, locale};
    open_root(&svg, spread.size);
    text_add(svg.out, " xmlns=\"http://www.w3.org/2000/svg\"" SVG_DEFAULTS
                      " font-family=\"DejaVu Sans,Verdana,sans-serif\">");
    svg_symbols(&svg);
    svg_shapes(&svg, &(Shape){SHAPE_RECT, {.fill = INK_PAPER}, .size = spread.size}, 1);
    for (guint i = 0; i < spread.placed->len; i++)
        add_placed(&svg, &g_array_index(spread.placed, Placed, i));
    text_add(svg.out, "</svg>\n");
    return g_string_free_to_bytes(svg.out);
}
