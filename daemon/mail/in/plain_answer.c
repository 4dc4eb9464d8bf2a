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
    int entries;
    Sort first, second;
    bool unknown, doubtful; /* it has a word that is in no list, and that word is one of doubt */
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
static Sort sort_at(const GArray *words, guint at, guint *length)
{
    Sort found = SORTS;
    *length = 1;
    for (Sort sort = 0; sort < SORTS; sort++) {
        guint count = lexicon_match(LISTS[sort], words, at);
        if (count > *length || (count && found == SORTS)) {
            *length = count;
            found = sort;
        }
    }
    return found;
}

/* Reads up to the next punctuation mark, and moves `at` past it. Outside `span` are courtesies,
 * where "good" is part of "good morning". */
static Clause read_clause(const GArray *words, guint *at, WordSpan span, bool in_game)
{
    Clause clause = {.second = SORTS};
    do {
        guint length = 0;
        Sort sort = sort_at(words, *at, &length);
        bool is_courtesy = *at < span.first || *at >= span.end;
        bool doubtful = sort == SORTS && talk_has_doubt(word_at(words, *at)->text);
        if (sort == JOINING && in_game)
            sort = SORTS;
        if ((sort == PLEASED && (in_game || is_courtesy)) ||
            (sort == SORTS && is_courtesy && !doubtful))
            sort = BESIDE;
        if (clause.entries < 2)
            *(clause.entries++ ? &clause.second : &clause.first) = sort;
        if (sort != SORTS)
            clause.has[sort] = true;
        clause.unknown |= sort == SORTS;
        clause.doubtful |= doubtful;
        *at += length;
    } while (!ends_clause(words, *at - 1));
    return clause;
}

/* "Not" turns the rest of its clause round: "that is not right", "ik doe niet mee". With unknown
 * words only the start counts: "No I am too busy" says no, and "No one told me" does not. */
static PlainVerdict verdict_of(const Clause *clause)
{
    const bool *has = clause->has;
    bool assents = has[ASSENT] || has[JOINING];
    if (has[HEDGE] || (has[YES] && (has[NO] || has[NOT])) || (has[NO] && assents && !has[NOT]))
        return PLAIN_HEDGED;
    if (clause->unknown)
        return clause->first == YES                              ? PLAIN_YES
               : clause->first == NO && clause->second == BESIDE ? PLAIN_NO
                                                                 : PLAIN_NONE;
    if (has[NO] || has[NOT])
        return PLAIN_NO;
    if (has[BUT])
        return PLAIN_HEDGED;
    if (has[YES] || has[JOINING])
        return PLAIN_YES;
    return assents ? PLAIN_ASSENT : has[PLEASED] ? PLAIN_PLEASED : PLAIN_NONE;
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
    for (guint at = 0; at < words->len;) {
        Clause clause = read_clause(words, &at, span, in_game);
        doubts |= clause.doubtful ||
                  (clause.unknown && (clause.has[NO] || clause.has[NOT] || clause.has[BUT]));
        answer.verdict = combine(answer.verdict, verdict_of(&clause));
        answer.whole &= !clause.unknown;
    }
    /* "OK, I will have a look" is no yes. */
    doubts |= !answer.whole && answer.verdict < PLAIN_YES;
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
