/* Our own text boiled down to its letters and digits, with a record of which were found quoted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Letters Letters;

Letters *letters_new(const char *text);
void letters_free(Letters *letters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Letters, letters_free)

int letters_count(const Letters *letters);

/* One line boiled down the same way: ASCII letters and digits in lower case, without links. Other
 * letters are left out because they do not survive every program's charset. */
char *letters_key(const char *line);

/* The rest of a line without links, from the first word after `count` letters. */
const char *letters_skip(const char *line, int count);

/* Where `key` is: at `cursor`, else starting a word after it, else before it; or -1. */
int letters_find(const Letters *letters, const char *key, int cursor);

/* How many of the key's first letters equal those at `place`. */
int letters_alike(const Letters *letters, const char *key, int place);

/* Whether some `count` letters in a row of the key are in the text too. */
bool letters_resemble(const Letters *letters, const char *key, int count);

bool letters_start_a_line(const Letters *letters, int place);

bool letters_are_claimed(const Letters *letters, int place, int length);

/* Each returns false if all of it had been claimed already. */
bool letters_claim(Letters *letters, int place, int length);
bool letters_claim_any(Letters *letters, const char *key, int from);
