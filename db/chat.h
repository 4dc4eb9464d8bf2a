/* What a game's players say to each other. */
#pragma once

#include "db/db.h"

/* If the game is over, this also wakes its chat timer. */
void db_chat_add(Db *db, Id game, Id member, int events, const char *text, Time at);

gint64 db_chat_count(Db *db, Id game);

/* The member's last line in that game, if it was said after `since`. */
char *db_chat_last(Db *db, Id game, Id member, Time since);

/* [{member, name, text, at}], oldest first: the newest `most` of the lines that were said while
 * the game had from `first` to `last` events. */
json_t *db_chat(Db *db, Id game, int first, int last, int most);

/* {first_line, last_line}: the ids of the first `most` lines that others said after the game's end
 * and after `since`, and that no chat mail to `reader` has. They are null if there is nothing. */
json_t *db_chat_unmailed(Db *db, Id game, Id reader, Time since, int most);

/* [{name, text}], oldest first: the others' lines from one id to another. */
json_t *db_chat_between(Db *db, Id game, Id reader, Id first, Id last);

/* When the `nth` newest chat mail to them was queued, or 0. With a `game` of 0, in any game. */
Time db_chat_mail_time(Db *db, Id reader, Id game, int nth);

Id db_chat_writer(Db *db, Id line);
