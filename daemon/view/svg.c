/* A canvas as SVG: the parts of a page, or a file of its own. */
#include <math.h>

#include "daemon/base/formatter.h"
#include "daemon/view/look.h"
#include "daemon/view/picture.h"
#include "engine/digits.h"

typedef struct {
    GString *out;
    const Canvas *canvas;
    const Locale *locale;
    const SvgPage *page; /* NULL for a file of its own, which has colours in place of classes */
} Svg;

/* The attributes that shapes rely on an ancestor to have. */
#define SVG_DEFAULTS                                                                               \
    " fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" text-anchor=\"middle\""

/* `unit` is 100 for two decimals. Needless zeros are left out, as in ".5". */
static void add_rounded(GString *out, float number, unsigned unit)
{
    g_assert(unit);
    guint64 parts = (guint64)(MIN(ABS(number), 1e9) * unit + 0.5);
    if (number < 0 && parts)
        g_string_append_c(out, '-');
    if (parts >= unit || !parts)
        digits_append(out, (gint64)(parts / unit));
    unsigned rest = parts % unit;
    if (rest)
        g_string_append_c(out, '.');
    for (; rest; rest = rest * 10 % unit)
        g_string_append_c(out, (char)('0' + rest * 10 / unit));
}

static void add_number(const Svg *svg, const char *before, float number)
{
    g_string_append(svg->out, before);
    add_rounded(svg->out, number, 100);
}

static void add_point(const Svg *svg, const char *before, Point point)
{
    add_number(svg, before, point.x);
    add_number(svg, " ", point.y);
}

static void add_words(const Svg *svg, const char *before, const json_t *words)
{
    g_string_append(svg->out, before);
    Scope scope = {.value = svg->page ? svg->page->context : NULL};
    format_value(&(Formatter){svg->out, svg->locale, .escapes = true}, &scope, words, 0);
}

static void add_plain(const Svg *svg, const char *before, const char *text)
{
    g_string_append(svg->out, before);
    g_string_append(svg->out, text);
}

static void add_escaped(const Svg *svg, const char *before, const char *text)
{
    g_string_append(svg->out, before);
    if (text)
        text_add_escaped(svg->out, text, strlen(text));
}

/* `opening` is like ` x="`. Nothing is written for `usual`, the attribute's default. */
static void add_attribute(const Svg *svg, const char *opening, float number, float usual)
{
    if (number == usual)
        return;
    add_number(svg, opening, number);
    g_string_append(svg->out, "\"");
}

static void add_colour(const Svg *svg, const char *opening, Ink ink)
{
    if (ink == INK_NONE || (svg->page && look_ink_name(ink)))
        return;
    char colour[] = "#rrggbb\"";
    for (int i = 0; i < 6; i++)
        colour[6 - i] = "0123456789abcdef"[look_colour(ink) >> 4 * i & 15];
    add_plain(svg, opening, colour);
}

static void add_classes(const Svg *svg, const Paint *paint)
{
    const char *fill = look_ink_name(paint->fill), *stroke = look_ink_name(paint->stroke);
    if (fill)
        add_plain(svg, " class=\"f-", fill);
    if (stroke)
        add_plain(svg, fill ? " s-" : " class=\"s-", stroke);
    if (fill || stroke)
        g_string_append(svg->out, "\"");
}

static void add_paint(const Svg *svg, const Paint *paint)
{
    if (paint->fill == INK_NONE && paint->stroke == INK_NONE)
        return;
    if (svg->page)
        add_classes(svg, paint);
    add_colour(svg, " fill=\"", paint->fill);
    add_colour(svg, " stroke=\"", paint->stroke);
    if (paint->stroke == INK_NONE)
        return;
    add_attribute(svg, " stroke-width=\"", paint->width, 1);
    if (paint->dashed) {
        add_point(svg, " stroke-dasharray=\"",
                  (Point){LOOK_DASH * paint->width, LOOK_GAP * paint->width});
        g_string_append(svg->out, "\"");
    }
}

static void add_position(const Svg *svg, Point at)
{
    add_attribute(svg, " x=\"", at.x, 0);
    add_attribute(svg, " y=\"", at.y, 0);
}

static void open_rect(const Svg *svg, const Shape *rect)
{
    g_string_append(svg->out, "<rect");
    add_position(svg, rect->at);
    add_attribute(svg, " width=\"", rect->size.x, 0);
    add_attribute(svg, " height=\"", rect->size.y, 0);
    add_attribute(svg, " rx=\"", MIN(rect->radius, MIN(rect->size.x, rect->size.y) / 2), 0);
}

static void open_circle(const Svg *svg, const Shape *circle)
{
    g_string_append(svg->out, "<circle");
    add_attribute(svg, " cx=\"", circle->at.x, 0);
    add_attribute(svg, " cy=\"", circle->at.y, 0);
    add_attribute(svg, " r=\"", circle->radius, 0);
}

static void add_path(const Svg *svg, const Shape *shape)
{
    for (guint i = 0; i < shape->points; i++) {
        const Point *point = &g_array_index(svg->canvas->points, Point, shape->first_point + i);
        if (i > 0 && point->x == point[-1].x)
            add_number(svg, "V", point->y);
        else if (i > 0 && point->y == point[-1].y)
            add_number(svg, "H", point->x);
        else
            add_point(svg, i > 0 ? "L" : "M", *point);
    }
    if (shape->kind == SHAPE_POLYGON && shape->points)
        g_string_append(svg->out, "Z");
}

static void open_path(const Svg *svg, const Shape *shapes, guint count)
{
    g_string_append(svg->out, "<path d=\"");
    for (guint i = 0; i < count; i++)
        add_path(svg, &shapes[i]);
    g_string_append(svg->out, "\"");
}

static void add_id(const Svg *svg, const char *opening, const Symbol *symbol)
{
    add_escaped(svg, opening, svg->page ? svg->page->id_prefix : NULL);
    g_string_append(svg->out, "_");
    g_string_append(svg->out, symbol->name);
    g_string_append(svg->out, "\"");
}

static void add_transform(const Svg *svg, const Shape *stamp)
{
    add_point(svg, " transform=\"translate(", stamp->at);
    if (stamp->quarters % 4)
        add_number(svg, ") rotate(", 90.0F * (float)(stamp->quarters % 4));
    if (stamp->scale != 1) {
        g_string_append(svg->out, ") scale(");
        add_rounded(svg->out, stamp->scale, 10000);
    }
    g_string_append(svg->out, ")\"");
}

static void open_stamp(const Svg *svg, const Shape *stamp)
{
    add_id(svg, "<use href=\"#", &g_array_index(svg->canvas->symbols, Symbol, stamp->symbol));
    if (stamp->quarters % 4 || stamp->scale != 1)
        add_transform(svg, stamp);
    else
        add_position(svg, stamp->at);
}

/* One element for shapes that are alike. */
static void add_figure(const Svg *svg, const Shape *shapes, guint count)
{
    if (shapes->kind == SHAPE_RECT)
        open_rect(svg, shapes);
    else if (shapes->kind == SHAPE_CIRCLE)
        open_circle(svg, shapes);
    else if (shapes->kind == SHAPE_STAMP)
        open_stamp(svg, shapes);
    else
        open_path(svg, shapes, count);
    add_paint(svg, &shapes->paint);
    g_string_append(svg->out, "/>");
}

static void open_text_style(const Svg *svg, const char *element, const Shape *text)
{
    g_string_append(svg->out, element);
    add_attribute(svg, " font-size=\"", text->radius, -1);
    add_paint(svg, &text->paint);
    g_string_append(svg->out, " aria-hidden=\"true\"");
}

static void add_texts(const Svg *svg, const Shape *texts, guint count)
{
    open_text_style(svg, count > 1 ? "<g" : "<text", texts);
    if (count > 1)
        g_string_append(svg->out, ">");
    for (const Shape *text = texts; text < texts + count; text++) {
        if (count > 1)
            g_string_append(svg->out, "<text");
        add_position(svg, (Point){text->at.x, text->at.y + LOOK_BASELINE * text->radius});
        if (text->text)
            add_escaped(svg, ">", text->text);
        else
            add_words(svg, ">", text->label);
        g_string_append(svg->out, "</text>");
    }
    if (count > 1)
        g_string_append(svg->out, "</g>");
}

static void open_link(const Svg *svg, const char *draft)
{
    add_escaped(svg, "<a href=\"", svg->page->tap_before);
    g_string_append_uri_escaped(svg->out, draft, NULL, false);
    add_escaped(svg, "", svg->page->tap_after);
    add_escaped(svg, "\" data-draft=\"", draft);
    g_string_append(svg->out, "\" pointer-events=\"all\"");
}

typedef enum { OPEN_NOTHING, OPEN_GROUP, OPEN_LINK } Open;

static Open open_group(const Svg *svg, const Shape *group)
{
    bool is_link = group->text && svg->page && svg->page->tap_before;
    if (is_link)
        open_link(svg, group->text);
    else
        g_string_append(svg->out, "<g");
    if (group->thing && svg->page && svg->page->tap_before) {
        add_escaped(svg, " data-thing=\"", group->thing);
        g_string_append(svg->out, "\"");
    }
    if (group->label) {
        if (!is_link)
            g_string_append(svg->out, " role=\"img\"");
        add_words(svg, " aria-label=\"", group->label);
        g_string_append(svg->out, "\"");
    }
    g_string_append(svg->out, ">");
    return is_link ? OPEN_LINK : OPEN_GROUP;
}

static void close_group(const Svg *svg, Open open)
{
    if (open == OPEN_LINK)
        g_string_append(svg->out, "</a>");
    else if (open == OPEN_GROUP)
        g_string_append(svg->out, "</g>");
}

/* Texts, or unfilled lines, that follow each other can share their attributes. */
static bool are_alike(const Shape *a, const Shape *b)
{
    bool can_share = a->kind == SHAPE_TEXT || (a->kind == SHAPE_LINE && a->paint.fill == INK_NONE);
    return can_share && a->kind == b->kind && a->radius == b->radius &&
           a->paint.fill == b->paint.fill && a->paint.stroke == b->paint.stroke &&
           a->paint.width == b->paint.width && a->paint.dashed == b->paint.dashed;
}

static void add_shapes(const Svg *svg, const Shape *shapes, guint count)
{
    Open open = OPEN_NOTHING;
    for (guint i = 0, alike = 1; i < count; i += alike, alike = 1) {
        const Shape *shape = &shapes[i];
        while (i + alike < count && are_alike(shape, shape + alike))
            alike++;
        if (shape->kind != SHAPE_GROUP && shape->kind != SHAPE_GROUP_END) {
            (shape->kind == SHAPE_TEXT ? add_texts : add_figure)(svg, shape, alike);
            continue;
        }
        close_group(svg, open);
        open = OPEN_NOTHING;
        if (shape->kind == SHAPE_GROUP)
            open = open_group(svg, shape);
    }
    close_group(svg, open);
}

static void add_symbols(const Svg *svg)
{
    g_string_append(svg->out, "<defs>");
    for (guint i = 0; i < svg->canvas->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(svg->canvas->symbols, Symbol, i);
        if (!symbol->shapes.count) /* a set of diagrams empties those that it doesn't show */
            continue;
        add_id(svg, "<g id=\"", symbol);
        g_string_append(svg->out, ">");
        add_shapes(svg, symbol->shapes.at, symbol->shapes.count);
        g_string_append(svg->out, "</g>");
    }
    g_string_append(svg->out, "</defs>");
}

static void open_root(const Svg *svg, Point size)
{
    add_point(svg, "<svg viewBox=\"0 0 ", size);
    add_number(svg, "\" width=\"", ceilf(size.x));
    add_number(svg, "\" height=\"", ceilf(size.y));
    g_string_append(svg->out, "\"");
}

/* Ends the opening tag of the element that stands for the panel. */
static void name_panel(const Svg *svg, const Panel *panel)
{
    add_words(svg, " role=\"group\" aria-label=\"", panel->title);
    g_string_append(svg->out, "\">");
}

static json_t *take_written(const Svg *svg)
{
    json_t *written = json_stringn_nocheck(svg->out->str, svg->out->len);
    g_string_truncate(svg->out, 0);
    return written;
}

static json_t *symbols_for_page(const Svg *svg)
{
    g_string_append(svg->out,
                    "<svg width=\"0\" height=\"0\" display=\"none\" aria-hidden=\"true\">");
    add_symbols(svg);
    g_string_append(svg->out, "</svg>");
    return take_written(svg);
}

static json_t *panel_for_page(const Svg *svg, const Panel *panel)
{
    open_root(svg, panel->size);
    name_panel(svg, panel);
    /* Only links take a tap, so that a mark drawn over one doesn't shield it. */
    g_string_append(svg->out, "<g" SVG_DEFAULTS " pointer-events=\"none\">");
    add_shapes(svg, panel->shapes.at, panel->shapes.count);
    g_string_append(svg->out, "</g></svg>");
    return json_pack("{s:O?, s:o, s:i, s:i}", "title", panel->title, "svg", take_written(svg),
                     "width", (int)ceilf(panel->size.x), "height", (int)ceilf(panel->size.y));
}

json_t *picture_for_page(const Canvas *canvas, const SvgPage *page, const Locale *locale)
{
    static const char *const LISTS[] = {
        [PANEL_TABLE] = "tables", [PANEL_HAND] = "hands", [PANEL_AID] = "aids"};
    g_autoptr(GString) out = g_string_new(NULL);
    Svg svg = {out, canvas, locale, page ? page : &(SvgPage){0}};
    json_t *parts = json_pack("{s:o}", "symbols", symbols_for_page(&svg));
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
        add_shapes(svg, &placed->caption, 1);
    add_point(svg, "<g transform=\"translate(", placed->at);
    g_string_append(svg->out, ")\"");
    name_panel(svg, placed->panel);
    add_shapes(svg, shapes->at, shapes->count);
    g_string_append(svg->out, "</g>");
}

GBytes *picture_svg(const Canvas *canvas, PanelRole role, const Locale *locale)
{
    g_auto(Spread) spread = look_spread(canvas, role);
    if (!spread.placed->len)
        return NULL;
    Svg svg = {g_string_new(NULL), canvas, locale};
    open_root(&svg, spread.size);
    g_string_append(svg.out, " xmlns=\"http://www.w3.org/2000/svg\"" SVG_DEFAULTS
                             " font-family=\"DejaVu Sans,Verdana,sans-serif\">");
    add_symbols(&svg);
    add_shapes(&svg, &(Shape){SHAPE_RECT, {.fill = INK_PAPER}, .size = spread.size}, 1);
    for (guint i = 0; i < spread.placed->len; i++)
        add_placed(&svg, &g_array_index(spread.placed, Placed, i));
    g_string_append(svg.out, "</svg>\n");
    return g_string_free_to_bytes(svg.out);
}
