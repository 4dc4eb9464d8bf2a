/* Whether a game has changed, without replaying it. */
#pragma once

#include "db/db.h"

/* Text that changes with each event, offer to count and change of result, and with the chat if
 * `member` plays in the game. NULL if there is no such game. */
char *db_pulse(Db *db, Id game, Id member);
