/* Finds what programs and employers add to a mail: signatures, taglines and disclaimers. */
#pragma once

#include "daemon/mail/parse/lines.h"

/* Marks them, among the lines that are still open. */
void signature_mark(Lines *lines);

/* Where a tagline ("Sent from my phone") starts that ends this line, or -1. */
int signature_tagline_in(const char *text);
