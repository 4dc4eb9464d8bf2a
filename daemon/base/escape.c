#include "daemon/base/escape.h"

static const char *entity_for(unsigned char byte)
{
    static const char *const ENTITIES['>' + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    return byte < ' ' ? "\uFFFD" : ENTITIES[byte];
}

/* One bit for each of the first 64 characters; the others are all plain. */
static inline bool is_plain(char letter)
{
    static const guint64 SPECIAL = (0xffffffffULL & ~(1U << '\n' | 1U << '\r' | 1U << '\t')) |
                                   1ULL << '&' | 1ULL << '<' | 1ULL << '>' | 1ULL << '"' |
                                   1ULL << '\'';
    return (unsigned char)letter > 63 || !(SPECIAL >> letter & 1);
}

static inline size_t plain_length(const char *text, size_t length)
{
    size_t plain = 0;
    while (plain < length && is_plain(text[plain]))
        plain++;
    return plain;
}

bool text_is_plain(const char *text, size_t length)
{
    return plain_length(text, length) == length;
}

void text_add_escaped(GString *out, const char *text, size_t length)
{
    for (;;) {
        size_t plain = plain_length(text, length);
        text_add_part(out, text, plain);
        if (plain == length)
            return;
        text_add(out, entity_for((unsigned char)text[plain]));
        text += plain + 1;
        length -= plain + 1;
    }
}

void text_add_url(GString *out, const char *text)
{
    g_string_append_uri_escaped(out, text, NULL, false);
}

void text_capitalise(GString *out, size_t at)
{
    char *first = out->str + at;
    gunichar letter = g_utf8_get_char_validated(first, -1);
    if (!g_unichar_islower(letter))
        return;
    if (letter == 'i' && first[1] == 'j') /* one letter in Dutch */
        first[1] = 'J';
    g_string_erase(out, (gssize)at, g_utf8_next_char(first) - first);
    g_string_insert_unichar(out, (gssize)at, g_unichar_totitle(letter));
}
