/* The first step in reading a template: cutting it into text and tags. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define TEMPLATE_ERROR (template_error_quark())
GQuark template_error_quark(void);

typedef enum {
    TOKEN_TEXT,     /* at most one line */
    TOKEN_LINE_END, /* a line break that is only needed if something was written on its line */
    TOKEN_TAG,
} TokenKind;

typedef struct {
    TokenKind kind;
    char sigil;       /* a tag's first character if that is one of {#^/<>$! and otherwise 0 */
    const char *text; /* in the source; a tag's is without braces and sigil */
    size_t length;
    int line;
} Token;

/* An array of Token. Of a line with only tags that write nothing themselves, only those are left.
 */
GArray *tokens_read(const char *source, GError **error);

/* Sets `error` to "line N: ..." and returns false. */
bool tokens_fail(GError **error, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
