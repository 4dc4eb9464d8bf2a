/* Yes and no in a person's own words: "Ja gezellig, ik doe mee!", "I'd rather not, sorry".
 * The words are in templates/words/LANGUAGE/answers.txt. */
#pragma once

#include <stdbool.h>

typedef enum {
    PLAIN_NONE,
    PLAIN_PLEASED, /* "great", which may also be a word of thanks */
    PLAIN_ASSENT,  /* a yes that is too weak to confirm a resignation: "fine by me" */
    PLAIN_YES,
    PLAIN_NO,
    PLAIN_HEDGED, /* "yes, if I can", "maybe", or both yes and no */
} PlainVerdict;

typedef struct {
    PlainVerdict verdict;
    bool whole; /* the line holds nothing else but courtesies */
} PlainAnswer;

/* In a game, "I want to play" and "nice" are no answer, since the question may be whether to resign
 * or whether a move was meant. */
PlainAnswer plain_answer_read(const char *line, bool in_game);

/* Whether one of the list's entries stands anywhere in the text. */
bool plain_mentions(const char *list, const char *text);
