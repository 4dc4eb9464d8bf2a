/* A template is cut into tokens, each tag is cut into words, and the tags are nested as a tree. */
#include <string.h>

#include "daemon/base/catalogue.h"

#include "daemon/view/template_tree.h"

typedef enum {
    TOKEN_TEXT,     /* at most one line */
    TOKEN_LINE_END, /* a line break that is only needed if something was written on its line */
    TOKEN_TAG,
} TokenKind;

typedef struct {
    TokenKind kind;
    char sigil;       /* a tag's first character if that is one of {#^/<>$! and otherwise 0 */
    const char *text; /* in the source; a tag's is without braces and sigil */
    size_t length;
    int line;
} Token;

G_DEFINE_QUARK(template_error, template_error)

G_GNUC_PRINTF(3, 4)
static bool fail_at(GError **error, int line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_set_error(error, TEMPLATE_ERROR, 0, "line %d: %s", line, cause);
    return false;
}

/* Braces between quotes don't end a tag. */
static const char *find_tag_end(const char *at, const char *closer)
{
    for (bool quoted = false; *at; at++) {
        if (quoted && at[0] == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && strncmp(at, closer, strlen(closer)) == 0)
            return at;
    }
    return NULL;
}

/* These two return what follows the token. */
static const char *read_tag(const char *at, Token *token, GError **error)
{
    at += strlen("{{");
    token->kind = TOKEN_TAG;
    if (*at && strchr("{#^/<>$!", *at))
        token->sigil = *at++;
    const char *closer = token->sigil == '{' ? "}}}" : "}}";
    const char *end = token->sigil == '!' ? strstr(at, closer) : find_tag_end(at, closer);
    if (!end) {
        fail_at(error, token->line, "a tag lacks its %s or a closing quote", closer);
        return NULL;
    }
    token->text = at;
    token->length = (size_t)(end - at);
    return end + strlen(closer);
}

static const char *read_text(const char *at, Token *token)
{
    token->text = at;
    while (*at && *at != '\n' && !(at[0] == '{' && at[1] == '{'))
        at++;
    at += *at == '\n';
    token->length = (size_t)(at - token->text);
    return at;
}

static bool is_silent(const Token *token)
{
    if (token->kind == TOKEN_TAG)
        return token->sigil && token->sigil != '{';
    return strspn(token->text, " \t\r\n") >= token->length;
}

/* Takes the white space out of the line that starts at `first`, if its tags stand alone. */
static void trim_line(GArray *tokens, guint first)
{
    bool has_tag = false, opens_block = false, holds_block = false;
    for (guint i = first; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (!is_silent(token))
            return;
        has_tag |= token->kind == TOKEN_TAG;
        holds_block |= opens_block && token->sigil == '/';
        opens_block |= token->sigil == '$';
    }
    for (guint i = first; has_tag && i < tokens->len; i++) {
        Token *token = &g_array_index(tokens, Token, i);
        if (token->kind != TOKEN_TEXT)
            continue;
        if (holds_block && token->text[token->length - 1] == '\n')
            token->kind = TOKEN_LINE_END;
        token->length = 0;
    }
}

static GArray *tokens_read(const char *source, GError **error)
{
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    guint line_start = 0;
    int line = 1;
    for (const char *at = source; *at;) {
        Token token = {.line = line};
        bool is_tag = at[0] == '{' && at[1] == '{';
        const char *next = is_tag ? read_tag(at, &token, error) : read_text(at, &token);
        if (!next)
            return NULL;
        g_array_append_val(tokens, token);
        for (; at < next; at++)
            line += *at == '\n';
        if (!*at || at[-1] == '\n') {
            trim_line(tokens, line_start);
            line_start = tokens->len;
        }
    }
    return g_steal_pointer(&tokens);
}

enum { MOST_WORDS = 4 };

typedef struct {
    GString *word[MOST_WORDS + 1];
    char shape[MOST_WORDS + 2]; /* a letter a word: 'q' if it is quoted, else 'w' */
} Words;

static void words_clear(Words *words)
{
    for (size_t i = 0; words->shape[i]; i++)
        g_string_free(words->word[i], true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

/* These two return what follows the word. */
static const char *read_quoted(const char *at, const char *end, GString *word)
{
    for (at++; at < end && *at != '"'; at++) {
        if (at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
            g_string_append_c(word, *++at);
        else if (!g_ascii_isspace(*at))
            g_string_append_c(word, *at);
        else if (!g_ascii_isspace(at[-1]))
            g_string_append_c(word, ' ');
    }
    return at + 1;
}

static const char *read_bare(const char *at, const char *end, GString *word)
{
    while (at < end && *at != '"' && !g_ascii_isspace(*at))
        g_string_append_c(word, *at++);
    return at;
}

static Words split(const Token *tag)
{
    Words words = {0};
    const char *at = tag->text, *end = tag->text + tag->length;
    for (size_t count = 0; at < end && count <= MOST_WORDS;) {
        if (g_ascii_isspace(*at)) {
            at++;
            continue;
        }
        words.shape[count] = *at == '"' ? 'q' : 'w';
        words.word[count] = g_string_new(NULL);
        at = (*at == '"' ? read_quoted : read_bare)(at, end, words.word[count++]);
    }
    return words;
}

static bool has_shape(const Words *words, const char *shape, const char *keyword)
{
    return g_str_equal(words->shape, shape) &&
           (!keyword || g_str_equal(words->word[0]->str, keyword));
}

static bool take_name(Name *name, const GString *word)
{
    *name = name_parse(word->str, word->len);
    return *name;
}

static bool take_text(Node *node, const GString *word)
{
    node->text = g_string_new(word->str);
    return true;
}

static bool take_sentence(Node *node, const GString *one, const GString *many)
{
    node->kind = NODE_SENTENCE;
    node->source = (Wording){LANGUAGE_EN,
                             many ? 2 : 1,
                             {sentence_parse(one->str), many ? sentence_parse(many->str) : NULL}};
    for (Language language = 0; language < LANGUAGES; language++)
        node->translation[language] = catalogue_wording(language, one->str);
    return true;
}

static bool read_output(const Words *words, Node *node)
{
    static const struct {
        const char *keyword;
        NodeKind kind;
        FormatFlags flags;
    } HELPERS[] = {{"time", NODE_VALUE, FORMAT_TIME},
                   {"date", NODE_VALUE, FORMAT_DATE},
                   {"capital", NODE_VALUE, FORMAT_CAPITAL},
                   {"iso", NODE_ISO},
                   {"url", NODE_URL}};

    if (has_shape(words, "wq", "_"))
        return take_sentence(node, words->word[1], NULL);
    if (has_shape(words, "wwqq", "_n"))
        return take_name(&node->name, words->word[1]) &&
               take_sentence(node, words->word[2], words->word[3]);
    for (size_t i = 0; i < G_N_ELEMENTS(HELPERS); i++) {
        if (has_shape(words, "ww", HELPERS[i].keyword)) {
            node->kind = HELPERS[i].kind;
            node->flags = HELPERS[i].flags;
            return take_name(&node->name, words->word[1]);
        }
    }
    node->kind = NODE_VALUE;
    return has_shape(words, "w", NULL) && take_name(&node->name, words->word[0]);
}

static bool read_section(const Words *words, Node *node)
{
    if (has_shape(words, "wwq", "is") || has_shape(words, "www", "is")) {
        const GString *other = words->word[2];
        bool is_literal = words->shape[2] == 'q' || g_ascii_isdigit(other->str[0]);
        node->kind = NODE_IS;
        return take_name(&node->name, words->word[1]) &&
               (is_literal ? take_text(node, other) : take_name(&node->other, other));
    }
    if (has_shape(words, "ww", "if")) {
        node->kind = NODE_IF;
        return take_name(&node->name, words->word[1]);
    }
    node->kind = node->inverted ? NODE_IF : NODE_SECTION;
    return has_shape(words, "w", NULL) && take_name(&node->name, words->word[0]);
}

static bool read_partial(const Words *words, Node *node)
{
    node->kind = NODE_PARTIAL;
    if (has_shape(words, "ww", "*"))
        return take_name(&node->name, words->word[1]);
    if (!has_shape(words, "w", NULL))
        return false;
    if (words->word[0]->str[0] == '*')
        return take_name(&node->name, g_string_erase(words->word[0], 0, 1));
    return take_text(node, words->word[0]);
}

static bool read_words(char sigil, const Words *words, Node *node)
{
    switch (sigil) {
    case '{':
        node->kind = NODE_RAW;
        return has_shape(words, "w", NULL) && take_name(&node->name, words->word[0]);
    case '#':
    case '^':
        node->inverted = sigil == '^';
        return read_section(words, node);
    case '<':
    case '>':
        return read_partial(words, node);
    case '$':
        node->kind = NODE_BLOCK;
        return has_shape(words, "w", NULL) && take_text(node, words->word[0]);
    default:
        return read_output(words, node);
    }
}

static bool tag_read(const Token *tag, Node *node, GError **error)
{
    g_auto(Words) words = split(tag);
    return read_words(tag->sigil, &words, node) ||
           fail_at(error, tag->line,
                   "{{%.1s%.*s}} is no tag that docs/developers/templates.md lists", &tag->sigil,
                   (int)tag->length, tag->text);
}

static char *tag_first_word(const Token *tag)
{
    g_auto(Words) words = split(tag);
    return g_strdup(words.word[0] ? words.word[0]->str : "");
}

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
        sentence_free((Sentence *)done->source.forms[0]);
        sentence_free((Sentence *)done->source.forms[1]);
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
        return fail_at(error, opener->line, "{{/%s}} is missing", opened);
    if (closer && !opener)
        return fail_at(error, closer->line, "{{/%s}} closes nothing", closed);
    if (closer && !g_str_equal(opened, closed))
        return fail_at(error, closer->line, "{{/%s}} stands where line %d needs {{/%s}}", closed,
                       opener->line, opened);
    return true;
}

/* Anything but blocks would be left out of the page unnoticed. */
static bool check_only_blocks(const Node *parent, const Token *opener, GError **error)
{
    for (const Node *node = parent->children; node; node = node->next) {
        bool is_blank =
            node->kind == NODE_TEXT && !node->text->str[strspn(node->text->str, " \t\r\n")];
        if (node->kind != NODE_BLOCK && node->kind != NODE_LINE_END && !is_blank)
            return fail_at(error, opener->line, "a parent tag may hold only blocks");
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
        return fail_at(error, tag->line, "tags nest more than %d deep", DEEPEST_NESTING);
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

Node *template_parse(const char *source, GError **error)
{
    g_autoptr(GArray) tokens = tokens_read(source, error);
    g_autoptr(Node) root = g_new0(Node, 1);
    if (!tokens || !parse_children(&(Parser){tokens}, root, NULL, error))
        return NULL;
    return g_steal_pointer(&root);
}
