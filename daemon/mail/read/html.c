#include "daemon/mail/read/html.h"

#include <libxml/HTMLparser.h>

#include "daemon/mail/read/lines.h"
#include "daemon/mail/read/text.h"

/* Classes, ids and names. Gmail's and Proton's outer "quote" divs are not among them: inline
 * answers sit in those, beside the blockquotes. */
#define QUOTE_NAMES                                                                                \
    "yahoo_quoted|\\bquoted-content\\b|(?<![\\w-])quote(?![\\w-])|replyBody|k9mail-quote"
#define OPENING_NAMES "divRplyFwdMsg|OLK_SRC_BODY_SECTION|\\bzwchr\\b|moz-forward-container"
#define SIGNATURE_NAMES                                                                            \
    "signature|Zm-_Id_-Sgn\\b|_MailAutoSig|__SIG_P|\\bsig\\d*\\b|\\bAVG-signature|DAB4FAD8-2DD7-40BB"

/* What an element hands down to its content. */
typedef struct {
    Mark mark;
    bool keeps_lines, in_link;
} Context;

typedef struct {
    GString *marked, *line;
    GArray *contexts;
    Mark line_mark;
    bool line_is_link;  /* all of it, so far */
    bool wants_gap;     /* a paragraph's margin comes before the next line */
    bool after_gap;     /* the last line was blank */
    xmlNode *signature; /* an element that its neighbour announced as the signature */
} Page;

static Context *context_of(Page *page)
{
    return &g_array_index(page->contexts, Context, page->contexts->len - 1);
}

static bool is_one_of(const xmlNode *node, const char *names)
{
    char spaced[24];
    g_snprintf(spaced, sizeof spaced, " %s ", (const char *)node->name);
    return spaced[strlen(spaced) - 1] == ' ' && strstr(names, spaced);
}

static bool is_block(const xmlNode *node)
{
    return is_one_of(node, " address article aside blockquote body caption center dd details div"
                           " dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header"
                           " hr li main nav ol p pre section table tr ul ");
}

static char *attribute(xmlNode *node, const char *name)
{
    xmlChar *value = xmlGetProp(node, (const xmlChar *)name);
    char *text = text_one_line((const char *)value, 1000);
    xmlFree(value);
    return text;
}

static char *names_of(xmlNode *node)
{
    g_autofree char *class = attribute(node, "class"), *id = attribute(node, "id");
    g_autofree char *name = attribute(node, "name"), *marker = attribute(node, "data-marker");
    return g_strjoin(" ", class, id, name, marker, NULL);
}

/* A line that is all link says so, lest a quoted button be taken for a typed word. */
static void end_line(Page *page, bool even_if_empty)
{
    if (!page->line->len && !even_if_empty)
        return;
    Mark mark = page->line->len ? page->line_mark : context_of(page)->mark;
    g_autofree char *text = text_tidy(page->line->str, page->line->len);
    g_string_assign(page->line, text);
    if (*text && page->line_is_link)
        g_string_append(page->line, LINES_LINK);
    if (*text && page->wants_gap && !page->after_gap)
        lines_append(page->marked, mark, "", 0);
    lines_append(page->marked, mark, page->line->str, page->line->len);
    page->after_gap = !*text;
    page->wants_gap = false;
    g_string_truncate(page->line, 0);
}

static void add_character(Page *page, char c)
{
    const Context *context = context_of(page);
    if (page->line->len && page->line_mark != context->mark)
        end_line(page, false);
    if (!page->line->len)
        page->line_is_link = true;
    page->line_is_link &= context->in_link;
    page->line_mark = context->mark;
    g_string_append_c(page->line, c);
}

static void add_text(Page *page, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\n' && context_of(page)->keeps_lines)
            end_line(page, true);
        else if (!g_ascii_isspace(*at))
            add_character(page, *at);
        else if (page->line->len && page->line->str[page->line->len - 1] != ' ')
            g_string_append_c(page->line, ' ');
    }
}

static bool is_quote(xmlNode *node, const char *names, const char *style)
{
    if (is_one_of(node, " blockquote ")) /* Gmail's "indent" button makes one too */
        return *names != ' ' || xmlHasProp(node, (const xmlChar *)"type") ||
               !MATCHES("40px.*border: ?none", style);
    /* Outlook's bar at the left (1.5pt) goes round inline answers as well, so it is no mark. */
    return is_one_of(node, " div ") &&
           (MATCHES(QUOTE_NAMES, names) ||
            MATCHES("border-left: ?(?![^;]*(none|1\\.5pt))[^;]*solid", style));
}

static Mark mark_of(Page *page, xmlNode *node, const char *names, const char *style)
{
    Mark outer = context_of(page)->mark;
    if (outer == MARK_QUOTED || is_quote(node, names, style))
        return MARK_QUOTED;
    bool signature = node == page->signature || MATCHES(SIGNATURE_NAMES, names);
    return signature && !is_one_of(node, " body ") ? MARK_SIGNATURE : outer;
}

/* Outlook makes a paragraph without margins of every line, and ends it with an <o:p>, which
 * libxml2 reads as a paragraph inside it. */
static bool has_margins(xmlNode *node)
{
    if (!is_one_of(node, " p ") || node->parent->type != XML_ELEMENT_NODE ||
        !is_block(node->parent) || is_one_of(node->parent, " p "))
        return false;
    g_autofree char *class = attribute(node, "class"), *style = attribute(node, "style");
    return !*class && !MATCHES("margin(-top|-bottom)?: ?0", style);
}

static void break_at(Page *page, xmlNode *node)
{
    if (is_block(node))
        end_line(page, false);
    else if (is_one_of(node, " td th "))
        add_text(page, " ");
    page->wants_gap |= has_margins(node);
}

static void show_empty_element(Page *page, xmlNode *node, const char *names)
{
    if (is_one_of(node, " br ")) {
        end_line(page, true);
        if (strstr(names, "lineBreakAtBeginningOfSignature"))
            page->signature = xmlNextElementSibling(node);
    } else if (is_one_of(node, " hr ")) {
        add_text(page, "________");
    }
}

/* Returns whether the element's content is shown; if so, leave() must follow. */
static bool enter(Page *page, xmlNode *node)
{
    g_autofree char *style = attribute(node, "style"), *names = names_of(node);
    if (is_one_of(node, " style script title xml template ") || MATCHES("display: ?none", style))
        return false;
    break_at(page, node);
    Context inner = *context_of(page);
    if (inner.mark != MARK_QUOTED && MATCHES(OPENING_NAMES, names))
        lines_append(page->marked, MARK_OPENING, "-", 1);
    show_empty_element(page, node, names);
    inner.mark = mark_of(page, node, names, style);
    inner.keeps_lines |= is_one_of(node, " pre textarea ") || MATCHES("white-space: ?pre", style);
    inner.in_link |= is_one_of(node, " a ") && xmlHasProp(node, (const xmlChar *)"href");
    g_array_append_val(page->contexts, inner);
    return true;
}

static void leave(Page *page, xmlNode *node)
{
    break_at(page, node);
    g_array_set_size(page->contexts, page->contexts->len - 1);
}

/* Without recursion, since tags may nest to any depth. */
static void walk(Page *page, xmlNode *node)
{
    while (node && page->marked->len < LINES_MAX_BYTES) {
        if (node->type == XML_TEXT_NODE && node->content)
            add_text(page, (const char *)node->content);
        if (node->type == XML_ELEMENT_NODE && enter(page, node)) {
            if (node->children) {
                node = node->children;
                continue;
            }
            leave(page, node);
        }
        while (!node->next && node->parent && node->parent->type == XML_ELEMENT_NODE)
            leave(page, node = node->parent);
        node = node->next;
    }
    end_line(page, false);
}

void html_mark(GString *marked, const char *html)
{
    htmlDocPtr document =
        htmlReadMemory(html, (int)strlen(html), NULL, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    if (!document)
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GArray) contexts = g_array_new(false, false, sizeof(Context));
    Context outermost = {MARK_OPEN};
    g_array_append_val(contexts, outermost);
    Page page = {marked, line, contexts, .after_gap = true};
    walk(&page, document->children);
    xmlFreeDoc(document);
}
