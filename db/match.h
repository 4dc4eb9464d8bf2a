/* Matches: two members playing several games, one after another. */
#pragma once

#include "db/db.h"

/* {id, kind, options, clock, length, first, first_name, second, second_name, given_up_by, started,
 *  ended, games: [{id, ending, first, second, first_score, second_score, first_place,
 *  second_place}]}, or NULL. A game's `first` is the member in its seat 1. */
json_t *db_match(Db *db, Id id);

/* [{id}] of a member's matches that have not ended. */
json_t *db_matches_running(Db *db, Id member);

Id db_match_add(Db *db, const char *kind, const json_t *options, const char *clock, int length,
                const Id members[2], Time now);
void db_match_give_up(Db *db, Id id, Id member);
void db_match_end(Db *db, Id id, Time now);
