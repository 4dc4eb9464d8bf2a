/* Comparing what is stored with a replay. Each returns a list of phrases, one for a difference. */
#pragma once

#include "db/db.h"

/* Whether every finished game, and no other, has a result that says the same. */
json_t *audit_results(Db *db);

json_t *audit_ratings(Db *db);

/* Each step of each ladder, its seasons and its rungs now. */
json_t *audit_ladders(Db *db);
