/* Finds what the person typed. Needs no child process: it takes marked text (lines.h) of bounded
 * size, and time in proportion to that. */
#pragma once

/* From whichever body shows it best. Either may be "". `our_text` may be NULL. */
char *typed_in_bodies(const char *plain, const char *html, const char *our_text);
