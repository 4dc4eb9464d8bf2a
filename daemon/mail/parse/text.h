/* A mail's text as clean lines, and patterns to look for in it. */
#pragma once

#include <glib.h>

#include "daemon/base/decode.h"
#include <stdbool.h>

/* At most `most` bytes of any string (or NULL), as valid UTF-8 without control characters. */
char *text_one_line(const char *text, size_t most);

/* input_line of the first `size` bytes. */
char *text_tidy(const char *text, size_t size);

/* The pattern, compiled on first use. It ignores case unless it says (?-i). "<<name>>" stands for
 * the alternatives of that name in all languages: see templates/words/en/mail.patterns. */
#define PATTERN(source)                                                                            \
    ({                                                                                             \
        static GRegex *compiled;                                                                   \
        text_pattern(&compiled, source);                                                           \
    })
#define MATCHES(source, text) g_regex_match(PATTERN(source), text, 0, NULL)

const GRegex *text_pattern(GRegex **compiled, const char *source);

/* The first group of the first match, or NULL. */
char *text_capture(const GRegex *pattern, const char *text);

/* The offset of the first match, or -1. */
int text_find(const GRegex *pattern, const char *text);
