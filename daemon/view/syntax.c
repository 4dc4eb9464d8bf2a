#include "daemon/view/syntax.h"

#include "daemon/view/tag.h"

enum { DEEPEST_NESTING = 32 };

typedef struct {
    GArray *tokens;
    guint next;
    int depth;
} Parser;

void node_free(Node *node)
{
    while (node) {
        g_autofree Node *done = node;
        node = done->next;
        node_free(done->children);
        if (done->text)
            g_string_free(done->text, true);
        g_strfreev(done->name);
        g_strfreev(done->other);
        sentence_free(done->source[0]);
        sentence_free(done->source[1]);
    }
}

static Node *add_child(Node *parent, Node *last, NodeKind kind)
{
    Node *node = g_new0(Node, 1);
    node->kind = kind;
    *(last ? &last->next : &parent->children) = node;
    return node;
}

static Node *add_text(Node *parent, Node *last, const Token *token)
{
    if (token->kind == TOKEN_LINE_END)
        return add_child(parent, last, NODE_LINE_END);
    if (!token->length)
        return last;
    if (!last || last->kind != NODE_TEXT) {
        last = add_child(parent, last, NODE_TEXT);
        last->text = g_string_new(NULL);
    }
    g_string_append_len(last->text, token->text, (gssize)token->length);
    return last;
}

/* `opener` is NULL at the top, and `closer` at the template's end. */
static bool check_closed(const Token *opener, const Token *closer, GError **error)
{
    g_autofree char *opened = opener ? tag_first_word(opener) : NULL;
    g_autofree char *closed = closer ? tag_first_word(closer) : NULL;
    if (opener && !closer)
        return tokens_fail(error, opener->line, "{{/%s}} is missing", opened);
    if (closer && !opener)
        return tokens_fail(error, closer->line, "{{/%s}} closes nothing", closed);
    if (closer && !g_str_equal(opened, closed))
        return tokens_fail(error, closer->line, "{{/%s}} stands where line %d needs {{/%s}}",
                           closed, opener->line, opened);
    return true;
}

/* Anything else would be dropped without a word. */
static bool check_only_blocks(const Node *parent, const Token *opener, GError **error)
{
    for (const Node *node = parent->children; node; node = node->next) {
        bool is_blank =
            node->kind == NODE_TEXT && !node->text->str[strspn(node->text->str, " \t\r\n")];
        if (node->kind != NODE_BLOCK && node->kind != NODE_LINE_END && !is_blank)
            return tokens_fail(error, opener->line, "a parent tag may hold only blocks");
    }
    return true;
}

static bool parse_children(Parser *parser, Node *parent, const Token *opener, GError **error);

static bool parse_tag(Parser *parser, Node *node, const Token *tag, GError **error)
{
    if (!tag_read(tag, node, error))
        return false;
    if (!tag->sigil || !strchr("#^<$", tag->sigil))
        return true;
    if (parser->depth == DEEPEST_NESTING)
        return tokens_fail(error, tag->line, "tags nest more than %d deep", DEEPEST_NESTING);
    parser->depth++;
    bool parsed = parse_children(parser, node, tag, error);
    parser->depth--;
    return parsed && (tag->sigil != '<' || check_only_blocks(node, tag, error));
}

static bool parse_children(Parser *parser, Node *parent, const Token *opener, GError **error)
{
    Node *last = NULL;
    while (parser->next < parser->tokens->len) {
        const Token *token = &g_array_index(parser->tokens, Token, parser->next++);
        if (token->sigil == '/')
            return check_closed(opener, token, error);
        if (token->kind != TOKEN_TAG) {
            last = add_text(parent, last, token);
        } else if (token->sigil != '!') {
            last = add_child(parent, last, NODE_VALUE);
            if (!parse_tag(parser, last, token, error))
                return false;
        }
    }
    return check_closed(opener, NULL, error);
}

Node *syntax_parse(const char *source, GError **error)
{
    g_autoptr(GArray) tokens = tokens_read(source, error);
    g_autoptr(Node) root = g_new0(Node, 1);
    if (!tokens || !parse_children(&(Parser){tokens}, root, NULL, error))
        return NULL;
    return g_steal_pointer(&root);
}
