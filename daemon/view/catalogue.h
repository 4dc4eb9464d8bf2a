/* The embedded .mo files, read once and then shared by all threads. */
#pragma once

#include "daemon/view/sentence.h"

/* `key` is a code or an English sentence. Falls back on English, and then is NULL. */
const Sentence *catalogue_find(Language language, const char *key, bool plural);

/* The text of an entry that has no holes, or else `key`. */
const char *catalogue_word(Language language, const char *key);
