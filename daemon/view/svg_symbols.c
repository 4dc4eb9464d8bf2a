/* Symbols and fixed groups are half of a game's page, are few, and are the same for every reader of
 * a language. So each is written once, and kept for good. */
#include <stdatomic.h>

#include "daemon/base/escape.h"
#include "daemon/view/svg_shapes.h"

enum { CHAINS = 512 };

/* It never changes once it is in a chain, so that readers need no lock. */
typedef struct Written {
    const struct Written *next;
    char *name;
    GString *text;
} Written;

static _Atomic(const Written *) *chain_for(const Symbol *symbol, const Locale *locale)
{
    static _Atomic(const Written *) chains[LANGUAGES][CHAINS];
    return &chains[locale->language][symbol->hash % CHAINS];
}

static const void *recall(const Symbol *symbol, const void *locale)
{
    for (const Written *each = *chain_for(symbol, locale); each; each = each->next)
        if (strcmp(each->name, symbol->name) == 0)
            return each->text;
    return NULL;
}

Canvas *picture_canvas_for_page(const Locale *locale)
{
    Canvas *canvas = canvas_new();
    canvas->recall = recall;
    canvas->recall_data = locale;
    return canvas;
}

/* Two threads may both add it, which does no harm. */
static const GString *remember(const Svg *svg, const Symbol *symbol)
{
    Written *written = g_new(Written, 1);
    *written = (Written){NULL, g_strdup(symbol->name), g_string_new(NULL)};
    svg_shapes(&(Svg){written->text, svg->canvas, svg->locale, &(SvgPage){0}, true},
               symbol->shapes.at, symbol->shapes.count);
    while (!atomic_compare_exchange_weak(chain_for(symbol, svg->locale), &written->next, written))
        continue;
    return written->text;
}

static void add_remembered(const Svg *svg, const Symbol *symbol)
{
    const GString *text = symbol->known ? symbol->known : recall(symbol, svg->locale);
    text = text ? text : remember(svg, symbol);
    text_add_part(svg->out, text->str, text->len);
}

guint svg_fixed_group(const Svg *svg, const Shape *group)
{
    guint count = 1;
    while (group[count - 1].kind != SHAPE_GROUP_END)
        count++;
    add_remembered(svg, &(Symbol){group->text, g_str_hash(group->text), {(Shape *)group, count}});
    return count;
}

static void add_symbol(const Svg *svg, const Symbol *symbol)
{
    svg_symbol_id(svg, "<g id=\"", symbol);
    text_add(svg->out, ">");
    if (svg->page)
        add_remembered(svg, symbol);
    else
        svg_shapes(svg, symbol->shapes.at, symbol->shapes.count);
    text_add(svg->out, "</g>");
}

void svg_symbols(const Svg *svg)
{
    text_add(svg->out, "<defs>");
    for (guint i = 0; i < svg->canvas->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(svg->canvas->symbols, Symbol, i);
        /* An album empties those that it doesn't show. Such a one must not be remembered. */
        if (symbol->known || symbol->shapes.count)
            add_symbol(svg, symbol);
    }
    text_add(svg->out, "</defs>");
}
