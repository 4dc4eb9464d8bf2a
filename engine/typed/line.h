/* A typed line as words that still know where they stood. */
#pragma once

#include "engine/phrase.h"

typedef struct {
    char *text;              /* as typed_words gives it */
    const char *start, *end; /* in the line */
} TypedWord;

/* An array of TypedWord. The line must be valid UTF-8 and outlive it. */
GArray *typed_line_words(const char *line);

/* Whether `word` is one of those in "a|b|c". */
bool typed_is_one_of(const char *word, const char *choices);
