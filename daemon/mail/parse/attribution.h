/* Finds where quotes open: attribution lines, blocks of headers and "Original message" rules. They
 * are known by their shape (an address, a date, a colon, labels), so the language matters little.
 */
#pragma once

#include "daemon/mail/parse/lines.h"

/* Marks the attributions. After one that no marked quote follows, all open lines become
 * MARK_UNMARKED.
 */
void attribution_mark(Lines *lines);
