/* Appending values and sentences in a reader's language: what words, templates and SVG share. */
#pragma once

#include "daemon/base/sentence.h"
#include "daemon/base/words.h"
#include "engine/canvas.h"

typedef struct {
    GString *out;
    const Locale *locale;
    bool escapes; /* for HTML and XML */
} Formatter;

/* Any value that a hole takes. Holes that a phrase leaves open are looked up in `scope`. */
void format_value(const Formatter *formatter, const Scope *scope, const json_t *value,
                  FormatFlags flags);

void format_brief(const Formatter *formatter, const Brief *brief);

/* A template's sentence, whose own text may be markup: only its holes are escaped. */
void format_markup(const Formatter *formatter, const Scope *scope, const Sentence *sentence);

/* Whether `count`, a number or a list, asks for a plural. */
bool format_is_plural(const json_t *count);

/* Reads whole seconds or a phrase_time. */
bool format_read_time(const json_t *value, gint64 *seconds);
