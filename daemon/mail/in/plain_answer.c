#include "daemon/mail/in/plain_answer.h"

#include <string.h>

#include "engine/typed/courtesy.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_ANSWER = 300, LONGEST_SEARCHED = 4000 };

typedef enum { HEDGE, YES, ASSENT, JOINING, PLEASED, NO, NOT, BUT, BESIDE, THANKS, SORTS } Sort;

static const char *const LISTS[SORTS] = {
    "answer/hedge", "answer/yes", "answer/assent", "answer/joining", "answer/pleased",
    "answer/no",    "answer/not", "answer/but",    "answer/beside",  "answer/thanks"};

/* The words between two punctuation marks. */
typedef struct {
    bool has[SORTS];
    bool unknown;
} Clause;

static const TypedWord *word_at(const GArray *words, guint index)
{
    return &g_array_index(words, TypedWord, index);
}

static bool ends_clause(const GArray *words, guint index)
{
    const TypedWord *word = word_at(words, index);
    return index + 1 == words->len ||
           strcspn(word->end, ",.!?;:(") < (size_t)(word[1].start - word->end);
}

/* The longest entry wins, so "no problem" is assent and "not sure" is a hedge. */
static guint read_entry(const GArray *words, guint at, bool in_game, Clause *clause)
{
    guint longest = 0;
    Sort found = SORTS;
    for (Sort sort = 0; sort < SORTS; sort++) {
        guint count = lexicon_match(LISTS[sort], words, at);
        if (count > longest) {
            longest = count;
            found = sort;
        }
    }
    if (found == SORTS || (in_game && found == JOINING))
        clause->unknown = true;
    else
        clause->has[in_game && found == PLEASED ? BESIDE : found] = true;
    return MAX(longest, 1);
}

/* "Not" turns the rest of its clause round: "that is not right", "ik doe niet mee". */
static PlainVerdict verdict_of(const Clause *clause)
{
    const bool *has = clause->has;
    bool assents = has[ASSENT] || has[JOINING];
    if (has[HEDGE] || (has[YES] && (has[NO] || has[NOT])) || (has[NO] && assents && !has[NOT]))
        return PLAIN_HEDGED;
    if (clause->unknown)
        return PLAIN_NONE;
    if (has[NO] || has[NOT])
        return PLAIN_NO;
    if (has[BUT])
        return PLAIN_HEDGED;
    return has[YES]       ? PLAIN_YES
           : assents      ? PLAIN_ASSENT
           : has[PLEASED] ? PLAIN_PLEASED
                          : PLAIN_NONE;
}

/* A refusal may be kind: "Lovely, no thanks". */
static PlainVerdict combine(PlainVerdict one, PlainVerdict other)
{
    PlainVerdict low = MIN(one, other), high = MAX(one, other);
    return high == PLAIN_NO && (low == PLAIN_ASSENT || low == PLAIN_YES) ? PLAIN_HEDGED : high;
}

PlainAnswer plain_answer_read(const char *line, bool in_game)
{
    if (strlen(line) > LONGEST_ANSWER || !g_utf8_validate(line, -1, NULL))
        return (PlainAnswer){0};
    g_autoptr(GArray) words = typed_line_words(line);
    WordSpan span = typed_without_courtesies(words);
    PlainAnswer answer = {PLAIN_NONE, true};
    bool doubts = talk_is_question(line) || talk_has_odd_sign(line) || talk_trails_off(line);
    Clause clause = {0};
    for (guint at = 0, first = 0; at < words->len;) {
        bool is_courtesy = at < span.first || at >= span.end, unknown = clause.unknown;
        at += read_entry(words, at, in_game, &clause);
        if (is_courtesy && !talk_has_doubt(word_at(words, at - 1)->text))
            clause.unknown = unknown;
        if (!ends_clause(words, at - 1))
            continue;
        const char *start = word_at(words, first)->start;
        g_autofree char *text = g_strndup(start, word_at(words, at - 1)->end - start);
        doubts |= clause.unknown &&
                  (clause.has[NO] || clause.has[NOT] || talk_has_doubt(text) || clause.has[BUT]);
        answer.verdict = combine(answer.verdict, verdict_of(&clause));
        answer.whole &= !clause.unknown;
        clause = (Clause){0};
        first = at;
    }
    if (doubts && answer.verdict && (answer.verdict != PLAIN_NO || talk_is_question(line)))
        answer.verdict = PLAIN_HEDGED;
    return answer;
}

bool plain_mentions(const char *list, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)MIN(strlen(text), LONGEST_SEARCHED));
    g_autoptr(GArray) words = typed_line_words(valid);
    for (guint at = 0; at < words->len; at++)
        if (lexicon_match(list, words, at))
            return true;
    return false;
}
