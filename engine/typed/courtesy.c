#include "engine/typed/courtesy.h"

#include <string.h>

#include "engine/typed/lexicon.h"

enum { LONGEST_COURTESY = 5 }; /* in words */

static const TypedWord *word_at(const GArray *words, guint index)
{
    return &g_array_index(words, TypedWord, index);
}

static bool is_courtesy(const GArray *words, guint first, guint count, const char *list)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = first; i < first + count; i++)
        g_string_append(g_string_append(text, i > first ? " " : ""), word_at(words, i)->text);
    return lexicon_has(list, text->str);
}

/* The length of the longest entry of the list at the span's start or end, or 0. */
static guint find_courtesy(const GArray *words, WordSpan span, bool at_start, const char *list)
{
    guint count = MIN(LONGEST_COURTESY, span.end - span.first);
    while (count && !is_courtesy(words, at_start ? span.first : span.end - count, count, list))
        count--;
    return count;
}

static bool is_name(const TypedWord *word)
{
    return g_unichar_isupper(g_utf8_get_char(word->start)) && word->text[1] &&
           !strpbrk(word->text, "0123456789");
}

static guint opening_words(const GArray *words, WordSpan span)
{
    guint count = find_courtesy(words, span, true, "move/greeting");
    count = count ? count : find_courtesy(words, span, true, "move/farewell");
    if (!count)
        return find_courtesy(words, span, true, "move/opener");
    if (span.first + count == span.end)
        return count;
    /* Only "Hi Ann," has a name: in "Hi, Swap, 1" and "Hi Swap 1" the word belongs to the move. */
    const TypedWord *next = word_at(words, span.first + count);
    bool named = is_name(next) && next->start - next[-1].end == 1 &&
                 (*next->end == ',' || *next->end == '!');
    return count + named;
}

static guint closing_words(const GArray *words, WordSpan span)
{
    guint count = MAX(find_courtesy(words, span, false, "move/farewell"),
                      find_courtesy(words, span, false, "move/closer"));
    if (count || span.first == span.end || !is_name(word_at(words, span.end - 1)))
        return count;
    span.end--;
    count = find_courtesy(words, span, false, "move/farewell");
    return count ? count + 1 : 0;
}

WordSpan typed_without_courtesies(const GArray *words)
{
    WordSpan span = {0, words->len};
    for (guint count; (count = closing_words(words, span));)
        span.end -= count;
    for (guint count; (count = opening_words(words, span));)
        span.first += count;
    return span;
}
