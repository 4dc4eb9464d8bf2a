/* The games that an organiser has named. */
#pragma once

#include "db/db.h"

/* [{id, name}], oldest first. */
json_t *db_other_games(Db *db);

/* NULL if there is none. */
char *db_other_game_name(Db *db, Id id);

/* Whether a result, ladder or tournament is of this game, or a result of it waits. */
bool db_other_game_is_used(Db *db, const char *name);

GArray *db_other_game_results(Db *db, const char *name);

Id db_other_game_add(Db *db, const char *name);
void db_other_game_remove(Db *db, Id id);

/* Also in every row that has it as its kind, but not in the archive's tags and records. */
void db_other_game_rename(Db *db, const char *old_name, const char *name);
