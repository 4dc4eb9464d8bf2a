/* Some phones write their plain text without the line breaks. */
#pragma once

/* Marked text (lines.h) with a line break put back wherever an opening, a tagline or the start of
 * our mail was run into the line before. */
char *untangle(const char *marked);
