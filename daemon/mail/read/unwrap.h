/* A program that sends only plain text may break a sentence at any word, "say" and "stop" too. */
#pragma once

/* What was typed, with such sentences on one line again. The caller frees it. */
char *unwrap_sentences(const char *typed);
