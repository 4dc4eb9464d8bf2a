/* Our own text boiled down to its letters and digits, with a record of which were found quoted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct NormalizedText NormalizedText;

NormalizedText *normalized_text_new(const char *text);
void normalized_text_free(NormalizedText *letters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NormalizedText, normalized_text_free)

int normalized_text_count(const NormalizedText *letters);

/* One line boiled down the same way: ASCII letters and digits in lower case, without links. Other
 * letters are left out because they do not survive every program's charset. */
char *normalized_text_key(const char *line);

/* The rest of a line without links, from the first word after `count` letters. */
const char *normalized_text_skip(const char *line, int count);

/* Where `key` is: at `cursor`, else starting a word after it, else before it; or -1. */
int normalized_text_find(const NormalizedText *letters, const char *key, int cursor);

/* How many of the key's first letters equal those at `place`. */
int normalized_text_alike(const NormalizedText *letters, const char *key, int place);

/* Whether some `count` letters in a row of the key are in the text too. */
bool normalized_text_resemble(const NormalizedText *letters, const char *key, int count);

bool normalized_text_start_a_line(const NormalizedText *letters, int place);

bool normalized_text_are_claimed(const NormalizedText *letters, int place, int length);

/* Each returns false if all of it had been claimed already. */
bool normalized_text_claim(NormalizedText *letters, int place, int length);
bool normalized_text_claim_any(NormalizedText *letters, const char *key, int from);
