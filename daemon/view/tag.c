#include "daemon/view/tag.h"

#include "daemon/base/catalogue.h"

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
    for (int plural = 0; plural <= (many != NULL); plural++) {
        node->source[plural] = sentence_parse(plural ? many->str : one->str);
        for (Language language = 0; language < LANGUAGES; language++) {
            const Sentence *found = catalogue_find(language, one->str, plural);
            node->wording[language][plural] = found ? found : node->source[plural];
        }
    }
    return true;
}

static bool read_output(const Words *words, Node *node)
{
    static const struct {
        const char *keyword;
        NodeKind kind;
        FormatFlags flags;
    } HELPERS[] = {{"time", NODE_VALUE, MANNER_TIME},
                   {"date", NODE_VALUE, MANNER_DATE},
                   {"capital", NODE_VALUE, MANNER_CAPITAL},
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

bool tag_read(const Token *tag, Node *node, GError **error)
{
    g_auto(Words) words = split(tag);
    return read_words(tag->sigil, &words, node) ||
           tokens_fail(error, tag->line, "{{%.1s%.*s}} is no tag that docs/templates.md lists",
                       &tag->sigil, (int)tag->length, tag->text);
}

char *tag_first_word(const Token *tag)
{
    g_auto(Words) words = split(tag);
    return g_strdup(words.word[0] ? words.word[0]->str : "");
}
