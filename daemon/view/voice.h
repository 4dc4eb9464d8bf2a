/* Appending values and sentences in a reader's language: what words, templates and SVG share. */
#pragma once

#include "daemon/view/sentence.h"
#include "daemon/view/words.h"
#include "engine/canvas.h"

typedef struct {
    GString *out;
    const Locale *locale;
    bool escapes; /* for HTML and XML */
} Voice;

/* Any value that a hole takes. Holes that a phrase leaves open are looked up in `scope`. */
void voice_say(const Voice *voice, const Scope *scope, const json_t *value, Manner manner);

void voice_say_brief(const Voice *voice, const Brief *brief);

/* A template's sentence, whose own text may be markup: only its holes are escaped. */
void voice_say_markup(const Voice *voice, const Scope *scope, const Sentence *sentence);

/* Whether `count`, a number or a list, asks for a plural. */
bool voice_is_plural(const json_t *count);

/* Reads whole seconds or a phrase_time. */
bool voice_read_time(const json_t *value, gint64 *seconds);
