/* A program that sends only plain text may break a sentence at any word, "say" and "stop" too. */
#pragma once

/* The columns at which programs wrap. */
enum { UNWRAP_NARROWEST = 68, UNWRAP_USUAL = 72, UNWRAP_WIDEST = 80 };

/* What was typed, with such sentences on one line again. The caller frees it. */
char *unwrap_sentences(const char *typed);
