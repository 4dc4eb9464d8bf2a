#include "daemon/mail/parse/html.h"

#include <libxml/HTMLparser.h>

#include "daemon/mail/parse/lines.h"
#include "daemon/mail/parse/text.h"

/* Classes, ids and names. Gmail's and Proton's outer "quote" divs are not among them: inline
 * answers sit in those, beside the blockquotes. */
#define QUOTE_NAMES                                                                                \
    "yahoo_quoted|\\bquoted-content\\b|(?<![\\w-])quote(?![\\w-])|replyBody|k9mail-quote"
#define OPENING_NAMES "divRplyFwdMsg|OLK_SRC_BODY_SECTION|\\bzwchr\\b|moz-forward-container"
#define SIGNATURE_NAMES                                                                            \
    "signature|Zm-_Id_-Sgn\\b|_MailAutoSig|__SIG_P|\\bsig\\d*\\b|\\bAVG-signature|DAB4FAD8-2DD7-40BB"

#define LINE_THROUGH "line-through(?! ?: ?none)"

enum { MAX_ATTRIBUTE = 4000, MAX_SELECTORS = 1000, MAX_NUMBER = 9999 };

/* What an element hands down to its content. */
typedef struct {
    Mark mark;
    bool keeps_lines, in_link, struck;
    bool numbered; /* the element is a list whose items show numbers */
    int next_number;
} Context;

typedef struct {
    GString *marked, *line;
    GArray *contexts;
    Mark line_mark;
    bool line_is_link;            /* all of it, so far */
    bool wants_gap;               /* a paragraph's margin comes before the next line */
    bool after_gap;               /* the last line was blank */
    xmlNode *signature;           /* an element that its neighbour announced as the signature */
    char number[16];              /* of a list item, to be written before its first word */
    GHashTable *struck_selectors; /* ".class", "#id" and "tag" that a style sheet strikes */
    bool has_struck;              /* struck text was left out, other than in a quote */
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
    char *text = text_one_line((const char *)value, MAX_ATTRIBUTE);
    xmlFree(value);
    return text;
}

static char *names_of(xmlNode *node)
{
    g_autofree char *class = attribute(node, "class"), *id = attribute(node, "id");
    g_autofree char *name = attribute(node, "name"), *marker = attribute(node, "data-marker");
    return g_strjoin(" ", class, id, name, marker, NULL);
}

/* A line that is all link is flagged, so that a quoted button is not taken for a typed word. */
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
    if (!page->line->len) {
        page->line_is_link = true;
        g_string_append(page->line, page->number);
    }
    *page->number = '\0';
    page->line_is_link &= context->in_link;
    page->line_mark = context->mark;
    g_string_append_c(page->line, c);
}

static void add_text(Page *page, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\n' && context_of(page)->keeps_lines)
            end_line(page, true);
        else if (!g_ascii_isspace(*at) && context_of(page)->struck)
            page->has_struck |= context_of(page)->mark != MARK_QUOTED;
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

static char *content_of(xmlNode *node)
{
    xmlChar *content = xmlNodeGetContent(node);
    char *text = text_one_line((const char *)content, LINES_MAX_BYTES);
    xmlFree(content);
    return text;
}

/* Only a selector's last class, id or tag is noted: ".note span.old" counts as ".old". */
static void read_style_sheet(Page *page, xmlNode *node)
{
    g_autofree char *ctx = content_of(node);
    g_auto(GStrv) rules = g_strsplit(ctx, "}", -1);
    for (char **rule = rules; *rule; rule++) {
        char *brace = strrchr(*rule, '{');
        if (!brace || !MATCHES(LINE_THROUGH, brace))
            continue;
        *brace = '\0';
        g_auto(GStrv) selectors = g_strsplit(*rule, ",", MAX_SELECTORS);
        for (char **selector = selectors; *selector; selector++) {
            char *last = text_capture(PATTERN("((?:[.#]|^ ?)[\\w-]++) ?$"), *selector);
            if (last)
                g_hash_table_add(page->struck_selectors, g_strstrip(last));
        }
    }
}

static bool is_struck_by_sheet(Page *page, xmlNode *node, const char *name, const char *prefix)
{
    g_autofree char *value = attribute(node, name);
    g_auto(GStrv) words = g_strsplit(value, " ", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *selector = g_strconcat(prefix, *word, NULL);
        if (g_hash_table_contains(page->struck_selectors, selector))
            return true;
    }
    return false;
}

static bool is_struck(Page *page, xmlNode *node, const char *style)
{
    return is_one_of(node, " s strike del ") || MATCHES(LINE_THROUGH, style) ||
           (g_hash_table_size(page->struck_selectors) &&
            (g_hash_table_contains(page->struck_selectors, node->name) ||
             is_struck_by_sheet(page, node, "class", ".") ||
             is_struck_by_sheet(page, node, "id", "#")));
}

static int number_in(xmlNode *node, const char *name, int otherwise)
{
    g_autofree char *text = attribute(node, name);
    gint64 number = otherwise;
    return g_ascii_string_to_signed(text, 10, 0, MAX_NUMBER, &number, NULL) ? (int)number
                                                                            : otherwise;
}

/* An editor turns a typed "2. N51" into a list, and the 2 is the number of a tile. */
static void number_list(Page *page, xmlNode *node, const char *style, Context *inner)
{
    Context *outer = context_of(page);
    if (is_one_of(node, " li ") && outer->numbered) {
        int number = number_in(node, "value", outer->next_number);
        g_snprintf(page->number, sizeof page->number, "%d. ", number);
        outer->next_number = number + 1;
    }
    inner->numbered = false;
    if (is_one_of(node, " ol ")) {
        g_autofree char *type = attribute(node, "type");
        inner->numbered = (!*type || *type == '1') &&
                          !MATCHES("list-style(-type)?: ?(none|lower|upper|disc)", style);
        inner->next_number = number_in(node, "start", 1);
    }
}

/* Word writes a list item's number or bullet as text, with padding. */
static void read_words_list_marker(Page *page, xmlNode *node)
{
    g_autofree char *marker = content_of(node);
    if (g_ascii_isdigit(*marker) && g_str_is_ascii(marker))
        g_snprintf(page->number, sizeof page->number, "%s ", marker);
}

/* Returns whether the element's content is shown; if so, leave() must follow. */
static bool enter(Page *page, xmlNode *node)
{
    g_autofree char *style = attribute(node, "style"), *names = names_of(node);
    if (is_one_of(node, " style "))
        read_style_sheet(page, node);
    if (MATCHES("mso-list: ?Ignore", style)) {
        read_words_list_marker(page, node);
        return false;
    }
    if (is_one_of(node, " style script title xml template ") || MATCHES("display: ?none", style))
        return false;
    break_at(page, node);
    Context inner = *context_of(page);
    if (inner.mark != MARK_QUOTED && MATCHES(OPENING_NAMES, names))
        lines_append(page->marked, MARK_ATTRIBUTION, "-", 1);
    show_empty_element(page, node, names);
    inner.mark = mark_of(page, node, names, style);
    inner.keeps_lines |= is_one_of(node, " pre textarea ") || MATCHES("white-space: ?pre", style);
    inner.in_link |= is_one_of(node, " a ") && xmlHasProp(node, (const xmlChar *)"href");
    inner.struck |= is_struck(page, node, style);
    number_list(page, node, style, &inner);
    g_array_append_val(page->contexts, inner);
    return true;
}

static void leave(Page *page, xmlNode *node)
{
    break_at(page, node);
    if (is_one_of(node, " li p "))
        *page->number = '\0';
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
    /* libxml2 would show Word's <![if …]> and <![endif]> as text. */
    g_autofree char *bare = g_regex_replace_literal(PATTERN("<!\\[(if [^\\]]{1,80}|endif)\\]>"),
                                                    html, -1, 0, "", 0, NULL);
    htmlDocPtr document =
        htmlReadMemory(bare, (int)strlen(bare), NULL, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    if (!document)
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GArray) contexts = g_array_new(false, false, sizeof(Context));
    Context outermost = {MARK_OPEN};
    g_array_append_val(contexts, outermost);
    g_autoptr(GHashTable) selectors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Page page = {marked, line, contexts, .after_gap = true, .struck_selectors = selectors};
    walk(&page, document->children);
    if (page.has_struck)
        g_string_prepend(marked, (char[]){MARK_STRUCK, '\n', '\0'});
    xmlFreeDoc(document);
}
