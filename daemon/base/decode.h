/* Turning bytes into text, for mail, lists, records and settings. */
#pragma once

#include <glib.h>

/* Valid UTF-8 with LF line ends, and without NULs or byte-order marks. `charset` is the label that
 * came with the bytes, or NULL. Without one, all of the text is read as UTF-8 or as Windows-1252,
 * whichever fits better. */
char *text_decode(const char *bytes, size_t size, const char *charset);

/* The same for each line of a file, which may also be UTF-16 with a byte-order mark. NULL if it is
 * not text. */
char *text_decode_file(GBytes *file);

/* Call this before any other use of GMime. Any thread may, any number of times. */
void gmime_start(void);
