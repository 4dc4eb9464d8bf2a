/* A member's notification settings, and what a push says. */
#pragma once

#include "daemon/store/read_tx.h"

/* The club's private key, or NULL before the daemon has made it. */
char *query_push_key(ReadTx *tx);

/* {public_key, mail_after, devices} for the asker, whose session or token is `secret`. */
json_t *query_push_settings(ReadTx *tx, const char *secret);

/* The asker's mail about that game or invitation that waits for them to look, or 0. */
Id query_push_unseen(ReadTx *tx, Id game, Id invitation);

/* The next push to post, as db_push_next gives it, or NULL. */
json_t *query_push_due(ReadTx *tx);

/* {title, body, path, tag, language}, or NULL if its turn or invitation has passed. It is made
 * from the game's row and never from its position, so it can hold no hand. */
json_t *query_push_message(ReadTx *tx, const json_t *push);
