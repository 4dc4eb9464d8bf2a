/* Appending to a GString: pages and pictures do it thousands of times. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "engine/digits.h"

static inline void text_add_part(GString *out, const char *text, size_t length)
{
    if (G_UNLIKELY(out->len + length >= out->allocated_len)) {
        g_string_append_len(out, text, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, text, length);
    out->len += length;
    out->str[out->len] = '\0';
}

static inline void text_add(GString *out, const char *text)
{
    text_add_part(out, text, strlen(text));
}

/* Safe in HTML and XML, in text and in quoted attributes. Control characters become U+FFFD. */
void text_add_escaped(GString *out, const char *text, size_t length);

/* Percent-escaped, to stand in any part of a URL. */
void text_add_url(GString *out, const char *text);

void text_add_integer(GString *out, gint64 number);

/* Makes a capital of the letter at byte `at`, if there is one. */
void text_capitalise(GString *out, size_t at);
