/* The embedded .mo files, read once and then shared by all threads. */
#pragma once

#include "daemon/base/formatter.h"

enum { MOST_PLURAL_FORMS = 6 };

typedef struct {
    Language language;
    int form_count; /* 1 if the count makes no difference */
    const Sentence *forms[MOST_PLURAL_FORMS];
} Wording;

/* `key` is a code or an English sentence. It falls back on English, and then is NULL. */
const Wording *catalogue_wording(Language language, const char *key);

/* The form for `count`: a number, a list or NULL. A fraction or a negative takes the last form. */
const Sentence *wording_form(const Wording *wording, const json_t *count);

/* [{code, label, button}] for every language, each in its own words. It is never freed. */
const json_t *catalogue_languages(void);

/* The text of an entry that has no holes, or else `key`. */
const char *catalogue_word(Language language, const char *key);
