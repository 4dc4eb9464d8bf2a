/* The embedded .mo files, read once and then shared by all threads. */
#pragma once

#include "daemon/base/formatter.h"

/* English and Dutch both have one form for 1 and one for every other count. */
typedef struct {
    const Sentence *one, *many; /* the same one, if the count makes no difference */
} Wording;

/* `key` is a code or an English sentence. These fall back on English, and then are NULL. */
const Wording *catalogue_wording(Language language, const char *key);
const Sentence *catalogue_find(Language language, const char *key, bool plural);

/* The text of an entry that has no holes, or else `key`. */
const char *catalogue_word(Language language, const char *key);
