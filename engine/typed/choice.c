#include "engine/typed/choice.h"

#include <string.h>

#include "engine/play.h"
#include "engine/typed.h"
#include "engine/typed/courtesy.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_LINE = 100, MOST_DIGITS = 2 };

static const char *const NUMBERS[] = {"choice/1", "choice/2", "choice/3",
                                      "choice/4", "choice/5", "choice/6"};
G_STATIC_ASSERT(G_N_ELEMENTS(NUMBERS) == MOST_FITS);

static json_t *describe_fit(const GameKind *kind, const View *view, const Move *move)
{
    json_auto_t *told = kind->describe_move(view, move);
    g_autofree char *canonical = move_text(kind, move, MOVE_CANONICAL);
    return json_pack("{s:s, s:o, s:I}", "move", canonical, "name",
                     kind->name_move(move, MOVE_CANONICAL), "points",
                     (json_int_t)field_int(told, "points"));
}

bool choice_single_move(const GameKind *kind, const View *view, const Reading *reading, Move *move,
                        GError **error)
{
    if (reading->kind == READING_NONE) {
        if (reading->reason)
            g_propagate_error(error, g_error_copy(reading->reason));
        return false;
    }
    if (reading->kind != READING_FEW) {
        *move = reading->moves[0];
        return true;
    }
    json_t *fits = json_array();
    for (int i = 0; i < reading->count; i++)
        json_array_append_new(fits, describe_fit(kind, view, &reading->moves[i]));
    return refuse(error, REFUSED_UNREADABLE, "typed.few_fit", "{s:o}", "fits", fits);
}

bool choice_guess_move(const GameKind *kind, const View *view, const char *text, Move *move,
                       GError **error)
{
    if (typed_read(kind, view, text, move, NULL))
        return true;
    g_auto(Reading) reading = reading_of(kind, view, text, "");
    return choice_single_move(kind, view, &reading, move, error);
}

static const TypedWord *word_at(const GArray *words, guint index)
{
    return &g_array_index(words, TypedWord, index);
}

/* The number that starts at word `*at`, which then moves past it. 0 if there is none. */
static int take_number(const GArray *words, guint *at, int count)
{
    const char *word = word_at(words, *at)->text;
    if (strlen(word) <= MOST_DIGITS && strspn(word, "0123456789") == strlen(word)) {
        ++*at;
        return (int)g_ascii_strtoll(word, NULL, 10);
    }
    for (int i = 0; i <= MOST_FITS; i++) {
        guint length = lexicon_match(i < MOST_FITS ? NUMBERS[i] : "choice/last", words, *at);
        *at += length;
        if (length)
            return i < MOST_FITS ? i + 1 : count;
    }
    return 0;
}

static guint leading_words(const GArray *words, guint at)
{
    const TypedWord *word = word_at(words, at);
    if (*word->end == '.' && lexicon_has("choice/abbreviation", word->text))
        return 1;
    return lexicon_match("choice/before", words, at);
}

static int read_span(const GArray *words, WordSpan span, int count)
{
    if (span.first + 1 == span.end &&
        lexicon_has("choice/1 if alone", word_at(words, span.first)->text))
        return 1;
    int number = 0;
    for (guint at = span.first; at < span.end;) {
        guint before = at;
        if (number)
            at += lexicon_match("choice/after", words, at);
        else if (!(number = take_number(words, &at, count)))
            at = before + leading_words(words, before);
        if (at == before)
            return 0;
    }
    return number;
}

int choice_read(const char *line, int count)
{
    if (strlen(line) > LONGEST_LINE || !g_utf8_validate(line, -1, NULL) || talk_is_question(line) ||
        talk_has_odd_sign(line) || talk_trails_off(line))
        return 0;
    g_autoptr(GArray) words = typed_line_words(line);
    WordSpan span = typed_without_courtesies(words);
    /* A name may follow "thanks", but in "2 thanks Wait" the last word is a doubt. */
    if (span.end < words->len && talk_has_doubt(word_at(words, span.end)->start))
        return 0;
    int number = read_span(words, span, count);
    return number ? number : read_span(words, (WordSpan){0, span.end}, count);
}

bool choice_is_mentioned(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GArray) words = typed_line_words(valid);
    for (guint i = 0; i < words->len; i++) {
        guint at = i;
        if (!lexicon_has("choice/amount", word_at(words, i)->text) && take_number(words, &at, 1))
            return true;
    }
    return false;
}
