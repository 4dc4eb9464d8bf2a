/* What a person wrote, made safe for its place in a page. */
#pragma once

#include <stdbool.h>

#include "engine/text.h"

/* Safe in HTML and XML, in text and in quoted attributes. Control characters become U+FFFD. */
void text_add_escaped(GString *out, const char *text, size_t length);

/* Whether escaping would leave it as it is. */
bool text_is_plain(const char *text, size_t length);

/* Percent-escaped, to stand in any part of a URL. */
void text_add_url(GString *out, const char *text);

/* Makes a capital of the letter at byte `at`, if there is one. */
void text_capitalise(GString *out, size_t at);
