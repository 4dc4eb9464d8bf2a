/* Lays a reply beside the mail of ours that it answers, to tell quote from typing where marks
 * don't.
 *
 * Only letters and digits are compared, so it does not matter how a program rewraps, decorates or
 * runs together. A line that is found in our text is still the member's own if the quote already
 * holds that very piece: each piece is quoted once, so a second one was typed or pasted. */
#pragma once

#include "daemon/mail/parse/lines.h"

/* Marks open lines that are ours, and reopens lines in a quote that are not. Returns false if the
 * reply quotes no sentence of this text. */
bool quote_match_mark(Lines *lines, const char *our_text);
