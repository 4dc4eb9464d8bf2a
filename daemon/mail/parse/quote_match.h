/* Compares a reply with the mail of ours that it answers, to tell the quote from what was typed.
 * quote_match.c has a worked example. */
#pragma once

#include "daemon/mail/parse/lines.h"

/* Marks open lines that are ours, and reopens lines in a quote that are not. Returns false if the
 * reply quotes no sentence of this text. */
bool quote_match_mark(Lines *lines, const char *our_text);
