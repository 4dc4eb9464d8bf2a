#include "engine/typed/line.h"

#include <string.h>

#include "engine/typed.h"

/* Accents, and what can't be seen: soft hyphens, joiners and marks of direction. */
static bool is_ignored(gunichar character)
{
    return g_unichar_ismark(character) || g_unichar_type(character) == G_UNICODE_FORMAT;
}

/* "€5" and "5%" must not be read as the number 5. */
static bool is_in_words(gunichar character)
{
    return g_unichar_isalnum(character) || character == '%' ||
           g_unichar_type(character) == G_UNICODE_CURRENCY_SYMBOL;
}

static bool is_minus(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return (character == 0x2212 || g_unichar_type(character) == G_UNICODE_DASH_PUNCTUATION) &&
           g_ascii_isdigit(*g_utf8_next_char(at));
}

static void append_plain(GString *word, gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    gsize count = g_unichar_fully_decompose(character, true, parts, G_N_ELEMENTS(parts));
    for (gsize i = 0; i < count; i++)
        if (!is_ignored(parts[i]))
            g_string_append_unichar(word, g_unichar_tolower(parts[i]));
}

/* Reads the word that starts at `at`, and returns its end. */
static const char *read_word(const char *at, GString *word)
{
    if (*at == '@') {
        g_string_append_c(word, '@');
        return at + 1;
    }
    if (is_minus(at)) {
        g_string_append_c(word, '-');
        at = g_utf8_next_char(at);
    }
    for (gunichar each; is_in_words(each = g_utf8_get_char(at)) || is_ignored(each);) {
        append_plain(word, each);
        at = g_utf8_next_char(at);
    }
    return at;
}

static void clear_word(void *word)
{
    g_free(((TypedWord *)word)->text);
}

GArray *typed_line_words(const char *line)
{
    GArray *words = g_array_new(false, false, sizeof(TypedWord));
    g_array_set_clear_func(words, clear_word);
    g_autoptr(GString) text = g_string_new(NULL);
    bool after_word = false; /* there a dash is a hyphen, as in "1-4-2" */
    for (const char *at = line; *at;) {
        if (!is_in_words(g_utf8_get_char(at)) && *at != '@' && (after_word || !is_minus(at))) {
            at = g_utf8_next_char(at);
            after_word = false;
            continue;
        }
        TypedWord word = {.start = at};
        after_word = *at != '@';
        word.end = at = read_word(at, g_string_truncate(text, 0));
        word.text = g_strdup(text->str);
        g_array_append_val(words, word);
    }
    return words;
}

GStrv typed_words(const char *line)
{
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autoptr(GArray) words = typed_line_words(valid);
    GStrv texts = g_new0(char *, words->len + 1);
    for (guint i = 0; i < words->len; i++)
        texts[i] = g_steal_pointer(&g_array_index(words, TypedWord, i).text);
    return texts;
}

bool typed_differs_by_a_slip(const char *typed, const char *meant)
{
    while (*meant && *typed == *meant)
        typed++, meant++;
    if (!*meant)
        return false;
    if (g_str_equal(typed, meant + 1))
        return true;
    return *typed &&
           (g_str_equal(typed + 1, meant + 1) || g_str_equal(typed + 1, meant) ||
            (typed[0] == meant[1] && typed[1] == meant[0] && g_str_equal(typed + 2, meant + 2)));
}

bool typed_is_slip_for(const char *word, const char *meant)
{
    enum { SHORTEST = 5 };
    return strlen(word) >= SHORTEST && strlen(meant) >= SHORTEST &&
           typed_differs_by_a_slip(word, meant);
}
