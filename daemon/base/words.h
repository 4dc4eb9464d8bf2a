/* Putting phrases (engine/phrase.h) into a reader's language. */
#pragma once

#include "engine/refusal.h"

/* Who is reading. */
typedef struct {
    Language language;
    GTimeZone *zone; /* borrowed; NULL is UTC */
} Locale;

/* Plain text for a phrase, or for any other value that a hole takes. */
char *words_say(const Locale *locale, const json_t *value);

/* The same, with the holes that `value` leaves open filled from the object `context`. */
char *words_say_within(const Locale *locale, const json_t *value, const json_t *context);

/* A refusal's sentence, or another error's own message. */
char *words_for_error(const Locale *locale, const GError *error);
