#include "daemon/view/text.h"

static const char *entity_for(unsigned char byte)
{
    static const char *const ENTITIES['>' + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    if (byte >= ' ')
        return byte <= '>' ? ENTITIES[byte] : NULL;
    return byte == '\n' || byte == '\r' || byte == '\t' ? NULL : "\uFFFD";
}

void text_add_escaped(GString *out, const char *text, size_t length)
{
    size_t done = 0;
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)text[i] > '>' || text[i] == ' ')
            continue;
        const char *entity = entity_for((unsigned char)text[i]);
        if (G_UNLIKELY(entity)) {
            text_add_part(out, text + done, i - done);
            text_add(out, entity);
            done = i + 1;
        }
    }
    text_add_part(out, text + done, length - done);
}

void text_add_url(GString *out, const char *text)
{
    g_string_append_uri_escaped(out, text, NULL, false);
}

void text_add_integer(GString *out, gint64 number)
{
    char room[DIGITS_ROOM];
    for (const char *digit = digits_of(number, room); *digit; digit++)
        g_string_append_c(out, *digit);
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
