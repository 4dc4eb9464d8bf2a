/* Ladders, who is on them, and their challenges. See db/migrations/001/24-ladders.sql. */
#pragma once

#include "db/db.h"

typedef struct {
    Id id;
    char *name, *kind, *clock;
    json_t *options;
    Time created, season_ends;
    bool closed;
} Ladder;

Ladder *db_ladder(Db *db, Id id);
void ladder_free(Ladder *ladder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)

Id db_ladder_add(Db *db, const Ladder *ladder);

/* Stores its name, the end of its season and whether it is closed. */
void db_ladder_update(Db *db, const Ladder *ladder);

/* [{id, name, kind, closed, members, leader, rung (the member's, or null)}], open ones first. */
json_t *db_ladders(Db *db, Id member);

/* {ladder, member, name, rung, leaving, rested, challenged}: `rested` is null unless they rest now,
 * and `challenged` counts the running challenges against them. NULL if they are not on it. */
json_t *db_rung(Db *db, Id ladder, Id member);

/* Lists of the same: a ladder's from the top, and a member's on every ladder. */
json_t *db_rungs(Db *db, Id ladder);
json_t *db_rungs_of(Db *db, Id member);

/* The members from the top, as a GArray of Id. */
GArray *db_ladder_order(Db *db, Id ladder);

/* Puts them on the ladder if they are not. */
void db_rung_set(Db *db, Id ladder, Id member, int rung);
void db_rung_remove(Db *db, Id ladder, Id member);
void db_rung_leaving(Db *db, Id ladder, Id member, bool leaving);
void db_rung_rested(Db *db, Id ladder, Id member, Time since);

void db_challenge_add(Db *db, Id game, Id ladder, Id challenger, Id defender);
void db_challenge_end(Db *db, Id game);

/* [{defender}] of a member's running challenges. */
json_t *db_challenges_out(Db *db, Id ladder, Id challenger);

/* [{game, challenger, defender, started}] of the running ones, with names, oldest first. */
json_t *db_challenges(Db *db, Id ladder);

/* {ended, first} of a pair's last game there, where `first` is the member in seat 1; or NULL. */
json_t *db_last_challenge(Db *db, Id ladder, Id one, Id other);
