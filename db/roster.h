/* The members as organisers see them. Bots and those who are not active are left out. */
#pragma once

#include "db/db.h"

/* [{id, name, email, language, timezone, organiser, joined, moved, signed_in, playing}], by name.
 */
json_t *db_roster(Db *db);
json_t *db_roster_entry(Db *db, Id member);

/* [{id, name, seen, waiting}], the longest silent first. `seen` is their last move or sign-in, or
 * null, and `waiting` counts the games that have waited for them since before `slow`. Listed are
 * those with such a game who were not seen since, and those not seen since `quiet`. */
json_t *db_roster_silent(Db *db, Time slow, Time quiet);

/* [{id, kind, turn, turn_began, on_turn (a name), players}] of running games, the longest waiting
 * first; one member's, or with 0 everyone's. */
json_t *db_roster_games(Db *db, Id member, int most);

int db_roster_count(Db *db);
