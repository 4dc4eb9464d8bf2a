#include "daemon/view/svg_shapes.h"

#include "daemon/view/look.h"
#include "daemon/view/text.h"
#include "daemon/view/voice.h"

/* Once inlined, a literal's length is known and copying it takes no call. */
#define HOT static inline __attribute__((always_inline))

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
    add_rounded(out, number, 100);
}

void svg_number(const Svg *svg, const char *before, float number)
{
    text_add(svg->out, before);
    add_number(svg->out, number);
}

void svg_point(const Svg *svg, const char *before, Point point)
{
    svg_number(svg, before, point.x);
    svg_number(svg, " ", point.y);
}

void svg_words(const Svg *svg, const char *before, const json_t *words)
{
    text_add(svg->out, before);
    Scope scope = {.value = svg->page ? svg->page->context : NULL};
    voice_say(&(Voice){svg->out, svg->locale, .escapes = true}, &scope, words, 0);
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
    text_add(svg->out, opening);
    add_number(svg->out, number);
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
        add_escaped(svg, " class=\"f-", fill);
    if (stroke)
        add_escaped(svg, fill ? " s-" : " class=\"s-", stroke);
    if (fill || stroke)
        text_add(svg->out, "\"");
}

static void add_paint(const Svg *svg, const Paint *paint)
{
    if (svg->page)
        add_classes(svg, paint);
    add_colour(svg, " fill=\"", paint->fill);
    add_colour(svg, " stroke=\"", paint->stroke);
    if (paint->stroke == INK_NONE)
        return;
    add_attribute(svg, " stroke-width=\"", paint->width, 1);
    if (paint->dashed) {
        svg_point(svg, " stroke-dasharray=\"",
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
            svg_number(svg, "V", point->y);
        else if (i > 0 && point->y == point[-1].y)
            svg_number(svg, "H", point->x);
        else
            svg_point(svg, i > 0 ? "L" : "M", *point);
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

HOT void add_id(const Svg *svg, const char *opening, int symbol)
{
    add_escaped(svg, opening, svg->page ? svg->page->id_prefix : NULL);
    add_escaped(svg, "_", g_array_index(svg->canvas->symbols, Symbol, symbol).name);
    text_add(svg->out, "\"");
}

static void add_transform(const Svg *svg, const Shape *stamp)
{
    svg_point(svg, " transform=\"translate(", stamp->at);
    if (stamp->quarters % 4)
        svg_number(svg, ") rotate(", 90.0F * (float)(stamp->quarters % 4));
    if (stamp->scale != 1) {
        text_add(svg->out, ") scale(");
        add_rounded(svg->out, stamp->scale, 10000);
    }
    text_add(svg->out, ")\"");
}

static void open_stamp(const Svg *svg, const Shape *stamp)
{
    add_id(svg, "<use href=\"#", stamp->symbol);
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

static void open_text_style(const Svg *svg, const char *element, const Shape *text)
{
    text_add(svg->out, element);
    add_attribute(svg, " font-size=\"", text->radius, -1);
    add_paint(svg, &text->paint);
    text_add(svg->out, " aria-hidden=\"true\"");
}

static void add_texts(const Svg *svg, const Shape *texts, guint count)
{
    open_text_style(svg, count > 1 ? "<g" : "<text", texts);
    for (const Shape *text = texts; text < texts + count; text++) {
        if (count > 1)
            text_add(svg->out, text == texts ? "><text" : "<text");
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

/* Returns the tag that closes it. */
static const char *open_group(const Svg *svg, const Shape *group)
{
    bool is_link = group->text && svg->page && svg->page->tap_before;
    bool is_named = group->label || group->brief.code;
    if (is_link)
        open_link(svg, group->text);
    else
        text_add(svg->out, is_named ? "<g role=\"img\"" : "<g");
    if (is_named)
        text_add(svg->out, " aria-label=\"");
    if (group->label)
        svg_words(svg, "", group->label);
    else if (is_named)
        voice_say_brief(&(Voice){svg->out, svg->locale, .escapes = true}, &group->brief);
    text_add(svg->out, is_named ? "\">" : ">");
    return is_link ? "</a>" : "</g>";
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
    const char *group_end = "";
    for (guint i = 0, alike = 1; i < count; i += alike, alike = 1) {
        const Shape *shape = &shapes[i];
        while (i + alike < count && are_alike(shape, shape + alike))
            alike++;
        if (shape->kind == SHAPE_GROUP || shape->kind == SHAPE_GROUP_END) {
            text_add(svg->out, group_end);
            group_end = shape->kind == SHAPE_GROUP ? open_group(svg, shape) : "";
        } else {
            (shape->kind == SHAPE_TEXT ? add_texts : add_figure)(svg, shape, alike);
        }
    }
    text_add(svg->out, group_end);
}

static void add_symbol_shapes(const Svg *svg, const Symbol *symbol)
{
    svg_shapes(svg, (const Shape *)symbol->shapes->data, symbol->shapes->len);
}

/* Symbols are a third of a game's page, are few, and are the same for every reader of a language.
 * So each is written once and kept for good. */
static const GString *written_for_pages(const Svg *svg, const Symbol *symbol)
{
    static GRWLock lock;
    static GHashTable *written[LANGUAGES];
    GHashTable **table = &written[svg->locale->language];
    g_rw_lock_reader_lock(&lock);
    GString *text = *table ? g_hash_table_lookup(*table, symbol->name) : NULL;
    g_rw_lock_reader_unlock(&lock);
    if (text)
        return text;

    g_autoptr(GRWLockWriterLocker) locked = g_rw_lock_writer_locker_new(&lock);
    *table = *table ? *table : g_hash_table_new(g_str_hash, g_str_equal);
    if (!(text = g_hash_table_lookup(*table, symbol->name))) {
        text = g_string_new(NULL);
        add_symbol_shapes(&(Svg){text, svg->canvas, svg->locale, &(SvgPage){0}}, symbol);
        g_hash_table_insert(*table, g_strdup(symbol->name), text);
    }
    return text;
}

void svg_symbols(const Svg *svg)
{
    text_add(svg->out, "<defs>");
    for (guint i = 0; i < svg->canvas->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(svg->canvas->symbols, Symbol, i);
        const GString *written = svg->page ? written_for_pages(svg, symbol) : NULL;
        add_id(svg, "<g id=\"", (int)i);
        text_add(svg->out, ">");
        if (written)
            text_add_part(svg->out, written->str, written->len);
        else
            add_symbol_shapes(svg, symbol);
        text_add(svg->out, "</g>");
    }
    text_add(svg->out, "</defs>");
}
