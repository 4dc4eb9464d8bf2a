/* Score sheets. One is open until it is saved as a claim, and again if that claim is dropped. */
#pragma once

#include "db/db.h"

Id db_score_sheet_add(Db *db, const char *kind, Id keeper, Time now, const Id *members, int seats);

/* {id, kind, keeper, started, moves, claim (null while it is open), seats: [{member, name}]}. */
json_t *db_score_sheet(Db *db, Id id);

/* [{id, keeper}] of the open ones that the member keeps or plays in, newest first. */
json_t *db_score_sheets_open(Db *db, Id member);

void db_score_sheet_set_moves(Db *db, Id id, const char *moves);
void db_score_sheet_set_claim(Db *db, Id id, Id claim);
void db_score_sheet_remove(Db *db, Id id);
