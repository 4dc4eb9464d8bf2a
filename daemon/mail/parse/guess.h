/* Stands in for ours.h when the text of the mail that is answered is unknown. */
#pragma once

#include "daemon/mail/parse/lines.h"

/* Finds a quote that has neither marks nor an opening by the look of our mails, and reopens a move
 * that was typed below the end of an unmarked quote. */
void guess_quote(Lines *lines, const char *our_text);
