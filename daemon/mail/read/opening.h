/* Finds where quotes open: attribution lines, blocks of headers and "Original message" rules. They
 * are known by their shape (an address, a date, a colon, labels), so the language matters little.
 */
#pragma once

#include "daemon/mail/read/lines.h"

/* Marked text with a line break put back wherever a program ran an opening, a tagline or the start
 * of our mail into the line before. */
char *opening_untangle(const char *marked);

/* Marks the openings. After one that no marked quote follows, all open lines become MARK_UNMARKED.
 */
void opening_mark(Lines *lines);

/* For when our text is unknown: finds a quote that has neither marks nor an opening by how our
 * mails begin and end, and reopens a move that was typed below the end of an unmarked quote. */
void opening_guess_extent(Lines *lines);
