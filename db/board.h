/* The boards of a tournament's rounds. See db/migrations/002/70-formats.sql. */
#pragma once

#include "db/game.h"

enum { FORFEIT_FIRST = 1, FORFEIT_SECOND = 2, FORFEIT_BOTH = 3 };

/* The arrays are by seat. A bye or an absence has no second member. */
typedef struct {
    Id id, tournament;
    int group, round, number;
    Id member[2];
    bool absent;
    Id game, result; /* by post, or at a table; either may be 0 */
    int forfeit;
    Time paired;

    /* These are read from the game or the result. The places are 0 unless it counts. */
    Ending ending;
    bool has_scores;
    int score[2], place[2];
} Board;

bool db_board(Db *db, Id id, Board *board);

/* An array of Board, by round, and then in the order in which they were added. */
GArray *db_boards(Db *db, Id tournament, int group);

Id db_board_add(Db *db, const Board *board);

/* Stores its `result` and `forfeit`. */
void db_board_update(Db *db, const Board *board);

void db_board_remove(Db *db, Id id);
