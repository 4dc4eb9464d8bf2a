#include "engine/typed/courtesy.h"

#include <string.h>

enum { LONGEST_COURTESY = 5 }; /* in words */

/* These may be followed by a name. */
static const char GREETINGS[] =
    "hi|hello|hey|dear|good morning|good afternoon|good evening|morning|"
    "hoi|hallo|ha|hai|he|dag|beste|lieve|goedemorgen|goedemiddag|goedenavond|goeiemorgen";
static const char FAREWELLS[] =
    "thanks|thank you|many thanks|thx|cheers|regards|kind regards|best regards|best wishes|best|"
    "love|bye|good luck|have fun|"
    "bedankt|dank|dank je|dank je wel|dankje|dankjewel|dank u|dank u wel|alvast bedankt|groet|"
    "groeten|groetjes|gr|grt|mvg|vriendelijke groet|met vriendelijke groet|hartelijke groet|liefs|"
    "doei|succes";

static const char OPENERS[] =
    "ok|okay|oke|please|sorry|i|i ll|i will|i d like to|i would like to|play|move|my move|"
    "my move is|here is my move|here s my move|here you go|"
    "graag|ik|ik wil|ik wil graag|speel|doe|mijn zet|mijn zet is|hier is mijn zet|alsjeblieft";
static const char CLOSERS[] = "please|pls|your turn|your move|over to you|x|xx|xxx|"
                              "graag|alsjeblieft|alstublieft|aub|a u b|svp|jouw beurt|nu jij";

static const TypedWord *word_at(const GArray *words, guint index)
{
    return &g_array_index(words, TypedWord, index);
}

static bool is_courtesy(const GArray *words, guint first, guint count, const char *choices)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = first; i < first + count; i++)
        g_string_append(g_string_append(text, i > first ? " " : ""), word_at(words, i)->text);
    return typed_is_one_of(text->str, choices);
}

/* The length of the longest of `choices` at the span's start or end, or 0. */
static guint find_courtesy(const GArray *words, WordSpan span, bool at_start, const char *choices)
{
    guint count = MIN(LONGEST_COURTESY, span.end - span.first);
    while (count && !is_courtesy(words, at_start ? span.first : span.end - count, count, choices))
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
    guint count = find_courtesy(words, span, true, GREETINGS);
    count = count ? count : find_courtesy(words, span, true, FAREWELLS);
    if (!count)
        return find_courtesy(words, span, true, OPENERS);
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
    guint count = MAX(find_courtesy(words, span, false, FAREWELLS),
                      find_courtesy(words, span, false, CLOSERS));
    if (count || span.first == span.end || !is_name(word_at(words, span.end - 1)))
        return count;
    span.end--;
    count = find_courtesy(words, span, false, FAREWELLS);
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
