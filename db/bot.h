/* The bots' members, the games that wait for a bot, and reviews. */
#pragma once

#include "db/db.h"

/* The member that the engine's bot of this name plays for, or 0 if it was never invited. */
Id db_bot_member(Db *db, const char *bot);

/* An object from the name of each such member to the engine's name of its bot. */
json_t *db_bots_by_member_name(Db *db);

/* Puts the game at the end of the queue, to be served from `due` on; 0 is at once. */
void db_bot_call(Db *db, Id game, Time due);
void db_bot_call_remove(Db *db, Id game);

/* The game at the head of the queue, or 0. */
Id db_bot_call_next(Db *db, Time now);

/* See 50-bots.sql. NULL if the game has no review. */
json_t *db_review(Db *db, Id game);
void db_review_set(Db *db, Id game, const json_t *marks);
