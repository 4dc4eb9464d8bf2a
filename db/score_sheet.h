/* Score sheets. One is open until it is saved as a table result, and again if that is rejected or
 * withdrawn. */
#pragma once

#include "db/game.h"

typedef struct {
    Id id;
    char *kind;
    int rules;       /* the version */
    json_t *options; /* an object of strings: those that were chosen */
    Id keeper;
    Time started;
    char *moves;     /* canonical texts, joined by ";" */
    Id table_result; /* 0 while it is open */
    int seats;
    Seat seat[STORED_SEATS]; /* each with its member and name */
} ScoreSheetRow;

/* It takes the kind, rules, options, keeper, start and each seat's member. */
Id db_score_sheet_add(Db *db, const ScoreSheetRow *sheet);

bool db_score_sheet(Db *db, Id id, ScoreSheetRow *sheet);
void score_sheet_row_clear(ScoreSheetRow *sheet);

/* The ids of the open ones that the member keeps or plays in, newest first. */
GArray *db_score_sheets_open(Db *db, Id member);

/* How many open ones the member keeps. */
int db_score_sheets_kept(Db *db, Id keeper);

void db_score_sheet_set_moves(Db *db, Id id, const char *moves);
void db_score_sheet_set_saved(Db *db, Id id, Id table_result);
void db_score_sheet_remove(Db *db, Id id);
