/* What one line looks like. An "instruction" is a move, a command or chat. These know no game's
 * rules and never decide what is played: they only settle doubt about whether a person typed a
 * line. */
#pragma once

#include <stdbool.h>

/* "say …" or "zeg …". */
bool line_is_chat(const char *text);

/* Almost surely an instruction: chat, a command, "2 O50, 6 P50", "swap 1 4". */
bool line_is_instruction(const char *text);

/* That, or a few words round each square: "red circle M51", but also "Planning office, room B12".
 */
bool line_may_be_instruction(const char *text);

/* How our mails begin. */
bool line_is_greeting(const char *text);

/* A row of dashes, underscores or the like. */
bool line_is_rule(const char *text);

bool line_has_url(const char *text);
