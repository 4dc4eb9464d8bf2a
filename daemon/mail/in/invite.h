/* Inviting people or bots to a new game, in answer to any mail. */
#pragma once

#include "daemon/mail/in/answer.h"

/* Returns the outcome, or NULL if the reply invites nobody. When it holds `nothing_else`, a line
 * with an unknown game is answered too. */
const char *reply_play(const Reply *reply, bool nothing_else);
