#include "daemon/view/svg_shapes.h"

#include "daemon/base/escape.h"
#include "daemon/base/formatter.h"
#include "daemon/view/look.h"

/* `unit` is 100 for two decimals. Zeros that can go are left out: ".5". */
HOT void add_rounded(GString *out, float number, unsigned unit)
{
    g_assert(unit);
    guint64 parts = (guint64)(MIN(ABS(number), 1e9) * unit + 0.5);
    if (number < 0 && parts)
        text_add(out, "-");
    if (parts >= unit || !parts)
        text_add_integer(out, (gint64)(parts / unit));
    unsigned rest = parts % unit;
    if (rest)
        text_add(out, ".");
    for (; rest; rest = rest * 10 % unit)
        text_add_part(out, &"0123456789"[rest * 10 / unit], 1);
}

static void add_number(GString *out, float number)
{
    if (number >= 0 && number < 1e6F && (float)(int)number == number)
        text_add_integer(out, (int)number);
    else
        add_rounded(out, number, 100);
}

HOT void add_after(const Svg *svg, const char *before, float number)
{
    text_add(svg->out, before);
    add_number(svg->out, number);
}

HOT void add_point(const Svg *svg, const char *before, Point point)
{
    add_after(svg, before, point.x);
    add_after(svg, " ", point.y);
}

void svg_number(const Svg *svg, const char *before, float number)
{
    add_after(svg, before, number);
}

void svg_point(const Svg *svg, const char *before, Point point)
{
    add_point(svg, before, point);
}

void svg_words(const Svg *svg, const char *before, const json_t *words)
{
    text_add(svg->out, before);
    Scope scope = {.value = svg->page ? svg->page->context : NULL};
    format_value(&(Formatter){svg->out, svg->locale, .escapes = true}, &scope, words, 0);
}

HOT void add_plain(const Svg *svg, const char *before, const char *text)
{
    text_add(svg->out, before);
    text_add(svg->out, text);
}

HOT void add_escaped(const Svg *svg, const char *before, const char *text)
{
    text_add(svg->out, before);
    if (text)
        text_add_escaped(svg->out, text, strlen(text));
}

/* `opening` is like ` x="`. Nothing is written for `usual`, the attribute's default. */
HOT void add_attribute(const Svg *svg, const char *opening, float number, float usual)
{
    if (number == usual)
        return;
    add_after(svg, opening, number);
    text_add(svg->out, "\"");
}

HOT void add_colour(const Svg *svg, const char *opening, Ink ink)
{
    if (ink == INK_NONE || (svg->page && look_ink_name(ink)))
        return;
    char text[] = "#rrggbb\"";
    guint32 colour = look_colour(ink);
    for (int i = 6; i > 0; i--, colour >>= 4)
        text[i] = "0123456789abcdef"[colour & 15];
    text_add(svg->out, opening);
    text_add_part(svg->out, text, sizeof text - 1);
}

static void add_classes(const Svg *svg, const Paint *paint)
{
    const char *fill = look_ink_name(paint->fill), *stroke = look_ink_name(paint->stroke);
    if (fill)
        add_plain(svg, " class=\"f-", fill);
    if (stroke)
        add_plain(svg, fill ? " s-" : " class=\"s-", stroke);
    if (fill || stroke)
        text_add(svg->out, "\"");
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
        text_add(svg->out, "\"");
    }
}

static void add_position(const Svg *svg, Point at)
{
    add_attribute(svg, " x=\"", at.x, 0);
    add_attribute(svg, " y=\"", at.y, 0);
}

static void open_rect(const Svg *svg, const Shape *rect)
{
    text_add(svg->out, "<rect");
    add_position(svg, rect->at);
    add_attribute(svg, " width=\"", rect->size.x, 0);
    add_attribute(svg, " height=\"", rect->size.y, 0);
    add_attribute(svg, " rx=\"", MIN(rect->radius, MIN(rect->size.x, rect->size.y) / 2), 0);
}

static void open_circle(const Svg *svg, const Shape *circle)
{
    text_add(svg->out, "<circle");
    add_attribute(svg, " cx=\"", circle->at.x, 0);
    add_attribute(svg, " cy=\"", circle->at.y, 0);
    add_attribute(svg, " r=\"", circle->radius, 0);
}

static void add_path(const Svg *svg, const Shape *shape)
{
    for (guint i = 0; i < shape->points; i++) {
        const Point *point = &g_array_index(svg->canvas->points, Point, shape->first_point + i);
        if (i > 0 && point->x == point[-1].x)
            add_after(svg, "V", point->y);
        else if (i > 0 && point->y == point[-1].y)
            add_after(svg, "H", point->x);
        else
            add_point(svg, i > 0 ? "L" : "M", *point);
    }
    if (shape->kind == SHAPE_POLYGON && shape->points)
        text_add(svg->out, "Z");
}

static void open_path(const Svg *svg, const Shape *shapes, guint count)
{
    text_add(svg->out, "<path d=\"");
    for (guint i = 0; i < count; i++)
        add_path(svg, &shapes[i]);
    text_add(svg->out, "\"");
}

HOT void add_id(const Svg *svg, const char *opening, const Symbol *symbol)
{
    add_escaped(svg, opening, svg->page ? svg->page->id_prefix : NULL);
    text_add(svg->out, "_");
    text_add(svg->out, symbol->name);
    text_add(svg->out, "\"");
}

void svg_symbol_id(const Svg *svg, const char *before, const Symbol *symbol)
{
    add_id(svg, before, symbol);
}

static void add_transform(const Svg *svg, const Shape *stamp)
{
    add_point(svg, " transform=\"translate(", stamp->at);
    if (stamp->quarters % 4)
        add_after(svg, ") rotate(", 90.0F * (float)(stamp->quarters % 4));
    if (stamp->scale != 1) {
        text_add(svg->out, ") scale(");
        add_rounded(svg->out, stamp->scale, 10000);
    }
    text_add(svg->out, ")\"");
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
    text_add(svg->out, "/>");
}

HOT void open_text_style(const Svg *svg, const char *element, const Shape *text)
{
    text_add(svg->out, element);
    add_attribute(svg, " font-size=\"", text->radius, -1);
    add_paint(svg, &text->paint);
    text_add(svg->out, " aria-hidden=\"true\"");
}

static void add_texts(const Svg *svg, const Shape *texts, guint count)
{
    open_text_style(svg, count > 1 ? "<g" : "<text", texts);
    if (count > 1)
        text_add(svg->out, ">");
    for (const Shape *text = texts; text < texts + count; text++) {
        if (count > 1)
            text_add(svg->out, "<text");
        add_position(svg, (Point){text->at.x, text->at.y + LOOK_BASELINE * text->radius});
        if (text->text)
            add_escaped(svg, ">", text->text);
        else
            svg_words(svg, ">", text->label);
        text_add(svg->out, "</text>");
    }
    if (count > 1)
        text_add(svg->out, "</g>");
}

static void open_link(const Svg *svg, const char *draft)
{
    add_escaped(svg, "<a href=\"", svg->page->tap_before);
    text_add_url(svg->out, draft);
    add_escaped(svg, "", svg->page->tap_after);
    add_escaped(svg, "\" data-draft=\"", draft);
    text_add(svg->out, "\" pointer-events=\"all\"");
}

typedef enum { OPEN_NOTHING, OPEN_GROUP, OPEN_LINK } Open;

static Open open_group(const Svg *svg, const Shape *group)
{
    bool is_link = group->kind == SHAPE_GROUP && group->text && svg->page && svg->page->tap_before;
    bool is_named = group->label || group->brief.code;
    if (is_link)
        open_link(svg, group->text);
    else
        text_add(svg->out, "<g");
    if (is_named) {
        if (!is_link)
            text_add(svg->out, " role=\"img\"");
        text_add(svg->out, " aria-label=\"");
        if (group->label)
            svg_words(svg, "", group->label);
        else
            format_brief(&(Formatter){svg->out, svg->locale, .escapes = true}, &group->brief);
        text_add(svg->out, "\"");
    }
    text_add(svg->out, ">");
    return is_link ? OPEN_LINK : OPEN_GROUP;
}

HOT void close_group(const Svg *svg, Open open)
{
    if (open == OPEN_LINK)
        text_add(svg->out, "</a>");
    else if (open == OPEN_GROUP)
        text_add(svg->out, "</g>");
}

/* Texts, or unfilled lines, that follow each other can share their attributes. */
static bool are_alike(const Shape *a, const Shape *b)
{
    bool can_share = a->kind == SHAPE_TEXT || (a->kind == SHAPE_LINE && a->paint.fill == INK_NONE);
    return can_share && a->kind == b->kind && a->radius == b->radius &&
           a->paint.fill == b->paint.fill && a->paint.stroke == b->paint.stroke &&
           a->paint.width == b->paint.width && a->paint.dashed == b->paint.dashed;
}

void svg_shapes(const Svg *svg, const Shape *shapes, guint count)
{
    Open open = OPEN_NOTHING;
    for (guint i = 0, alike = 1; i < count; i += alike, alike = 1) {
        const Shape *shape = &shapes[i];
        while (i + alike < count && are_alike(shape, shape + alike))
            alike++;
        if (shape->kind != SHAPE_GROUP && shape->kind != SHAPE_FIXED &&
            shape->kind != SHAPE_GROUP_END) {
            (shape->kind == SHAPE_TEXT ? add_texts : add_figure)(svg, shape, alike);
            continue;
        }
        close_group(svg, open);
        open = OPEN_NOTHING;
        if (shape->kind == SHAPE_FIXED && svg->page && !svg->page->id_prefix && !svg->first_time)
            alike = svg_fixed_group(svg, shape);
        else if (shape->kind != SHAPE_GROUP_END)
            open = open_group(svg, shape);
    }
    close_group(svg, open);
}
