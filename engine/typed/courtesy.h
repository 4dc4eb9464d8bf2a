/* Greetings and thanks on the same line as a move. */
#pragma once

#include "engine/typed/line.h"

/* The words from `first` up to `end`. */
typedef struct {
    guint first, end;
} WordSpan;

/* What is left of a line's words without the courtesies before and after. These are a closed list,
 * so that prose which happens to hold a move stays prose. */
WordSpan typed_without_courtesies(const GArray *words);
