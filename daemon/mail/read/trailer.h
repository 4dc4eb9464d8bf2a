/* Finds what programs and employers add to a mail: signatures, taglines and disclaimers. */
#pragma once

#include "daemon/mail/read/lines.h"

/* Marks them, among the lines that are still open. */
void trailer_mark(Lines *lines);

/* Where a tagline ("Sent from my phone") starts that ends this line, or -1. */
int trailer_tagline_in(const char *text);
