#include "daemon/view/plain.h"

#include <libxml/HTMLparser.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    GString *text, *title;
    int breaks; /* line breaks that are due before the next text */
    bool space;
} Page;

static bool is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

static int breaks_around(const xmlNode *node)
{
    static const char *const PARAGRAPHS[] = {"p",  "h1",    "h2",  "h3", "figure",     "ul",
                                             "ol", "table", "pre", "hr", "blockquote", NULL};
    static const char *const LINES[] = {"div", "li", "tr", "br", NULL};
    const char *name = (const char *)node->name;
    return g_strv_contains(PARAGRAPHS, name) ? 2 : g_strv_contains(LINES, name);
}

static void put(Page *page, const char *text, gssize length)
{
    if (page->text->len && page->breaks)
        g_string_append_len(page->text, "\n\n", page->breaks);
    else if (page->text->len && page->space)
        g_string_append_c(page->text, ' ');
    page->breaks = 0;
    page->space = false;
    g_string_append_len(page->text, text, length);
}

static void put_words(Page *page, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, " \t\r\n");
        if (length)
            put(page, text, (gssize)length);
        else
            page->space = true;
        text += MAX(length, 1);
    }
}

static void put_preformatted(Page *page, const xmlNode *node)
{
    char *content = (char *)xmlNodeGetContent(node);
    put(page, g_strchomp(content) + strspn(content, "\n"), -1);
    xmlFree(content);
}

static void put_link_target(Page *page, const xmlNode *node)
{
    char *target = (char *)xmlGetProp(node, (const xmlChar *)"href");
    if (target && !g_str_has_suffix(page->text->str, target))
        g_string_append_printf(page->text, ": %s", target);
    xmlFree(target);
}

static void walk(Page *page, const xmlNode *node);

/* In a sentence, only quotation marks show where the words to type begin and end. */
static void put_quoted(Page *page, const xmlNode *node)
{
    put(page, "“", -1);
    walk(page, node->children);
    put(page, "”", -1);
}

static bool is_in_paragraph(const xmlNode *node)
{
    return node && (is(node, "p") || is_in_paragraph(node->parent));
}

static void put_element(Page *page, const xmlNode *node)
{
    int breaks = breaks_around(node);
    page->breaks = MAX(page->breaks, breaks);
    page->space |= is(node, "td") || is(node, "th");
    if (is(node, "pre"))
        put_preformatted(page, node);
    else if (is(node, "code") && is_in_paragraph(node))
        put_quoted(page, node);
    else if (is(node, "title"))
        walk(&(Page){page->title, page->title}, node->children);
    else if (!is(node, "style"))
        walk(page, node->children);
    if (is(node, "a"))
        put_link_target(page, node);
    page->breaks = MAX(page->breaks, breaks);
}

static void walk(Page *page, const xmlNode *node)
{
    for (; node; node = node->next) {
        if (node->type == XML_TEXT_NODE)
            put_words(page, (const char *)node->content);
        else if (node->type == XML_ELEMENT_NODE)
            put_element(page, node);
    }
}

char *plain_from_html(const GString *html, char **title)
{
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        xmlInitParser();
        g_once_init_leave(&ready, 1);
    }
    htmlDocPtr document = htmlReadMemory(html->str, (int)html->len, NULL, "UTF-8",
                                         HTML_PARSE_NONET | HTML_PARSE_NOERROR |
                                             HTML_PARSE_NOWARNING | HTML_PARSE_IGNORE_ENC);
    Page page = {g_string_new(NULL), g_string_new(NULL)};
    if (document)
        walk(&page, xmlDocGetRootElement(document));
    xmlFreeDoc(document);
    *title = g_string_free(page.title, false);
    return g_string_free(g_string_append_c(page.text, '\n'), false);
}
