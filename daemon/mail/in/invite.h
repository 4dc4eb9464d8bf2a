/* The command that invites people or bots to a new game: "play GAME with Bram and strong". */
#pragma once

#include "daemon/mail/in/answer.h"

/* Whether the line has that shape and names a game. "Play nice with Bram" is prose. */
bool invite_is_line(const char *line);

/* Returns the outcome, or NULL if the reply invites nobody. While the reply has no other outcome, a
 * line with an unknown game is answered too. */
const char *invite_from_reply(const Reply *reply);
