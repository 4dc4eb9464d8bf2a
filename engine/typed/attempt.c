#include "engine/typed/attempt.h"

#include <string.h>

#include "engine/typed/courtesy.h"
#include "engine/typed/lexicon.h"

/* No move has more, with all its fillers and courtesies. */
enum { MOST_WORDS = 80 };

static char *span_text(const GArray *words, WordSpan span)
{
    if (span.first == span.end)
        return g_strdup("");
    const char *start = g_array_index(words, TypedWord, span.first).start;
    return g_strndup(start, g_array_index(words, TypedWord, span.end - 1).end - start);
}

static bool is_aside(const char *line, const GArray *words)
{
    const TypedWord *first = &g_array_index(words, TypedWord, 0);
    return lexicon_has("command/say", first->text) || memchr(line, '>', first->start - line);
}

bool attempt_is_aside(const char *line)
{
    g_autoptr(GArray) words = typed_line_words(line);
    return words->len && is_aside(line, words);
}

static void read_span(const GameKind *kind, const View *view, const GArray *words, WordSpan span,
                      Attempt *attempt)
{
    g_free(attempt->text);
    g_clear_error(&attempt->error);
    attempt->text = span_text(words, span);
    if (!kind->read_move(view, attempt->text, &attempt->move, &attempt->error))
        attempt->outcome =
            refusal_is(attempt->error, "typed.no_move") ? ATTEMPT_PROSE : ATTEMPT_UNREADABLE;
    else if (kind->check_move(view, &attempt->move, &attempt->error))
        attempt->outcome = ATTEMPT_LEGAL;
    else
        attempt->outcome = ATTEMPT_ILLEGAL;
}

Attempt *attempt_read(const GameKind *kind, const View *view, const char *line)
{
    Attempt *attempt = g_new0(Attempt, 1);
    g_autoptr(GArray) words = typed_line_words(line);
    if (!words->len || words->len > MOST_WORDS || is_aside(line, words)) {
        attempt->outcome = words->len ? ATTEMPT_ASIDE : ATTEMPT_BLANK;
        return attempt;
    }
    /* The whole line goes first, since a courtesy such as "I" may be part of a move. */
    read_span(kind, view, words, (WordSpan){0, words->len}, attempt);
    if (attempt->outcome >= ATTEMPT_ILLEGAL)
        return attempt;
    WordSpan span = typed_without_courtesies(words);
    if (span.end - span.first < words->len)
        read_span(kind, view, words, span, attempt);
    return attempt;
}

void attempt_free(Attempt *attempt)
{
    g_free(attempt->text);
    g_clear_error(&attempt->error);
    g_free(attempt);
}

GStrv attempt_alternatives(const Attempt *attempt)
{
    g_autoptr(GArray) words = typed_line_words(attempt->text);
    GPtrArray *parts = g_ptr_array_new();
    for (guint first = 0, end = 0; end <= words->len; end++) {
        if (end < words->len && !lexicon_has("or", g_array_index(words, TypedWord, end).text))
            continue;
        g_ptr_array_add(parts, span_text(words, (WordSpan){first, end}));
        first = end + 1;
    }
    g_ptr_array_add(parts, NULL);
    return (GStrv)g_ptr_array_free(parts, false);
}
