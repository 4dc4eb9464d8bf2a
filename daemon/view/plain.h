/* A mail is written once, as HTML; its subject and its text part are read off that. */
#pragma once

#include <glib.h>

/* For our own markup only. Paragraphs are not wrapped, so that no example comes to stand alone on
 * a line. `title` gets the text of <title>. */
char *plain_from_html(const GString *html, char **title);
