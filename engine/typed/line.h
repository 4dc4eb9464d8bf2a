/* A typed line as words that still know where they stood. */
#pragma once

#include "engine/phrase.h"

typedef struct {
    char *text;              /* as typed_words gives it */
    const char *start, *end; /* in the line */
} TypedWord;

/* An array of TypedWord. The line must be valid UTF-8 and outlive it. */
GArray *typed_line_words(const char *line);

/* Whether `typed` is `meant` with a letter wrong, missing or added, or with two letters
 * exchanged. A longer ending doesn't count, as it may be a plural. */
bool typed_differs_by_a_slip(const char *typed, const char *meant);

/* The same, but short words don't count. */
bool typed_is_slip_for(const char *word, const char *meant);
