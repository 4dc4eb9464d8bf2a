/* Text of several paragraphs that a person typed. It has no markup. */
#pragma once

#include "engine/phrase.h"

/* Each line as input_line leaves it, with one empty line between paragraphs and none around. */
char *paragraphs_tidy(const char *typed);

/* [{lines}] of tidy text, for parts/paragraphs.html. NULL gives none. */
json_t *paragraphs_split(const char *text);
