/* What a game's players say to each other. */
#pragma once

#include "db/db.h"

void db_chat_add(Db *db, Id game, Id member, int events, const char *text, Time at);

/* The member's last line in that game, if it was said after `since`. */
char *db_chat_last(Db *db, Id game, Id member, Time since);

/* [{member, name, text, at}], oldest first: the newest `most` of the lines that were said while
 * the game had from `first` to `last` events. */
json_t *db_chat(Db *db, Id game, int first, int last, int most);
