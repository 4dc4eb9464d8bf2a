/* Finds what the person typed. Needs no child process: it takes marked text (lines.h) of bounded
 * size, and time in proportion to that. */
#pragma once

/* From whichever body shows it best. Either may be "". `our_text` may be NULL. */
char *typed_in_bodies(const char *plain, const char *html, const char *our_text);

/* A program that sends only plain text may break a sentence at any word, "say" and "stop" too. */

/* The columns at which programs wrap. */
enum { UNWRAP_NARROWEST = 68, UNWRAP_USUAL = 72, UNWRAP_WIDEST = 80 };

/* What was typed, with such sentences on one line again. The caller frees it. */
char *unwrap_sentences(const char *typed);
