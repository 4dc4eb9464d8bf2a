/* Club evenings. See db/migrations/002/72-evenings.sql. */
#pragma once

#include "db/db.h"

typedef struct {
    Id id, tournament;
    int number;                  /* among its tournament's evenings, from 1 */
    int first_round, last_round; /* the last is lower while no round has been paired */
    Time began;
    bool open;
} Evening;

bool db_evening(Db *db, Id id, Evening *evening);

/* The ids, newest first, of those that are open or of those that are over. `before` may be 0. */
GArray *db_evenings(Db *db, bool open, Id before, int most);

/* The id of the tournament's open evening, or 0. */
Id db_evening_open_in(Db *db, Id tournament);

/* The ids of the tournaments at tables that have not ended and have no open evening. */
GArray *db_tournaments_between_evenings(Db *db);

/* {evening, board} of the member's newest board in an open evening, a bye included, or NULL. */
json_t *db_evening_board_of(Db *db, Id member);

/* [{evening, open, board}] of the boards of these two at that game, the newest first: those of open
 * evenings, and those paired since `since`. */
json_t *db_evening_boards_between(Db *db, const char *kind, Id one, Id other, Time since);

Id db_evening_add(Db *db, Id tournament, int first_round, Time now);
void db_evening_close(Db *db, Id id);

/* Opens the sign-up again of a tournament that has no boards, and forgets its seeds and rounds. */
void db_tournament_unstart(Db *db, Id tournament);

/* The ids of those who are there, by name. */
GArray *db_evening_present(Db *db, Id id);
void db_evening_set_present(Db *db, Id id, Id member, bool present);
