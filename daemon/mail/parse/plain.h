/* From a text/plain body to marked text (lines.h). */
#pragma once

#include <glib.h>

/* format=flowed, and that with delsp=yes (RFC 3676). */
typedef enum { PLAIN_FIXED, PLAIN_FLOWED, PLAIN_DELSP } PlainFormat;

/* `text` is as text_decode gives it. */
void plain_mark(GString *marked, const char *text, PlainFormat format);
