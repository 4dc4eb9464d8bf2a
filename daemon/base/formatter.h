/* Sentences with {holes}, and filling them in for a reader. Phrases (words.h), templates and SVG
 * labels are all written this way. */
#pragma once

#include "daemon/base/words.h"

/* The values that names refer to in a template or a sentence: a stack, innermost first. */
typedef struct Scope {
    const struct Scope *outer;
    const json_t *value;
    const char *alias;    /* if set, `value` goes by this name, and its members are not seen */
    const json_t *number; /* in a list: the place of `value`, from 1... */
    bool last;            /* ...and whether it ends the list */
    bool being_said;      /* `value` is a phrase whose holes are being filled */
} Scope;

/* A name cut at its dots; "." has no parts. Free it with g_strfreev. */
typedef char **Name;

/* NULL if the text is no name. */
Name name_parse(const char *text, size_t length);

/* NULL if nothing has this name. */
const json_t *scope_find(const Scope *scope, Name name);

/* How a hole shows its value: {name:or}, {name:date}, {name:capital}, or several of those. */
typedef enum {
    FORMAT_OR = 1 << 0,
    FORMAT_DATE = 1 << 1,
    FORMAT_CAPITAL = 1 << 2,
    FORMAT_TIME = 1 << 3,
} FormatFlags;

/* A sentence is a row of these: some text, then a hole. The last has no hole. */
typedef struct {
    char *text;
    size_t length;
    Name hole;
    FormatFlags flags;
} Sentence;

/* Braces that hold no name are text, so this can't fail. */
Sentence *sentence_parse(const char *text);
void sentence_free(Sentence *sentence);

typedef struct {
    GString *out;
    const Locale *locale;
    bool escapes; /* for HTML and XML */
} Formatter;

/* Any value that a hole takes. Holes that a phrase leaves open are looked up in `scope`. */
void format_value(const Formatter *formatter, const Scope *scope, const json_t *value,
                  FormatFlags flags);

/* A template's sentence, whose own text may be markup: only its holes are escaped. */
void format_markup(const Formatter *formatter, const Scope *scope, const Sentence *sentence);

/* Reads whole seconds or a phrase_time. */
bool format_read_time(const json_t *value, gint64 *seconds);

/* Safe in HTML and XML, in text and in quoted attributes. Control characters become U+FFFD. */
void text_add_escaped(GString *out, const char *text, size_t length);
