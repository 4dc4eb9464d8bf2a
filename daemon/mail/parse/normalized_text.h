/* Our own text reduced to its letters and digits, so that it matches however a mail program wraps,
 * decorates or joins its lines. A position is an index in those letters. A letter is "claimed" once
 * a line of the reply has been judged to quote it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct NormalizedText NormalizedText;

NormalizedText *normalized_text_new(const char *text);
void normalized_text_free(NormalizedText *ours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NormalizedText, normalized_text_free)

int normalized_text_length(const NormalizedText *ours);

/* One line normalized the same way: ASCII letters and digits in lower case, without links. Other
 * letters are left out because they do not survive every program's charset. */
char *normalized_text_key(const char *line);

/* The rest of a line without links, from the first word after `count` letters. */
const char *normalized_text_skip(const char *line, int count);

/* Where `key` is: at `cursor`, else starting a word after it, else before it; or -1. */
int normalized_text_find(const NormalizedText *ours, const char *key, int cursor);

/* How many of the key's first letters equal those at `position`. */
int normalized_text_common_prefix(const NormalizedText *ours, const char *key, int position);

/* Whether some `count` letters in a row of the key are in the text too. */
bool normalized_text_shares_letters(const NormalizedText *ours, const char *key, int count);

bool normalized_text_starts_line(const NormalizedText *ours, int position);

bool normalized_text_is_claimed(const NormalizedText *ours, int position, int length);

/* These claim the given letters, or the first unclaimed match of `key` from `from` on. Each returns
 * false if there was nothing left to claim. */
bool normalized_text_claim(NormalizedText *ours, int position, int length);
bool normalized_text_claim_any(NormalizedText *ours, const char *key, int from);
