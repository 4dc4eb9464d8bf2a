/* From a text/html body to marked text (lines.h): the lines that a reader sees, marked where the
 * mail program's tags show a quote or a signature. */
#pragma once

#include <glib.h>

/* `html` is as text_decode gives it. */
void html_mark(GString *marked, const char *html);
