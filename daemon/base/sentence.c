#include "daemon/base/sentence.h"

#include "daemon/base/escape.h"

static FormatFlags manner_named(const char *word)
{
    static const char *const WORDS[] = {"or", "date", "capital", "time"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (g_str_equal(word, WORDS[i]))
            return 1 << i;
    return 0;
}

/* Reads the hole that opens at `open` into `piece`. Returns what follows, or NULL if it is none. */
static const char *read_hole(const char *open, Sentence *piece)
{
    size_t length = strcspn(open + 1, "{}");
    if (!length || open[1 + length] != '}')
        return NULL;
    g_autofree char *inside = g_strndup(open + 1, length);
    g_auto(GStrv) words = g_strsplit(inside, ":", -1);
    for (char **word = words + 1; *word; word++) {
        if (!manner_named(*word))
            return NULL;
        piece->flags |= manner_named(*word);
    }
    piece->hole = name_parse(words[0], strlen(words[0]));
    return piece->hole ? open + length + 2 : NULL;
}

Sentence *sentence_parse(const char *text)
{
    GArray *pieces = g_array_new(false, false, sizeof(Sentence));
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        Sentence piece = {.length = (size_t)(open - text)};
        const char *after = read_hole(open, &piece);
        if (after) {
            piece.text = g_strndup(text, piece.length);
            piece.plain = text_is_plain(text, piece.length);
            g_array_append_val(pieces, piece);
            text = after;
        }
    }
    Sentence end = {g_strdup(text), strlen(text), .plain = text_is_plain(text, strlen(text))};
    g_array_append_val(pieces, end);
    return (Sentence *)g_array_free(pieces, false);
}

void sentence_free(Sentence *sentence)
{
    for (Sentence *piece = sentence; piece; piece = piece->hole ? piece + 1 : NULL)
        g_free(piece->text);
    for (Sentence *piece = sentence; piece && piece->hole; piece++)
        g_strfreev(piece->hole);
    g_free(sentence);
}
