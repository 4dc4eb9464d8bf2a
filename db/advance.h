/* Advance moves: the answers that a player has left for the opponent's next moves. */
#pragma once

#include "db/db.h"

/* {turn, lines}, or NULL if the member has none in this game. */
json_t *db_advance(Db *db, Id game, Id member);

/* No lines removes the row. */
void db_advance_set(Db *db, Id game, Id member, int turn, const json_t *lines);

/* Removes every player's lines. */
void db_advance_clear(Db *db, Id game);

void db_advance_note_played(Db *db, Id game, int turn);
bool db_advance_was_played(Db *db, Id game, int turn);
