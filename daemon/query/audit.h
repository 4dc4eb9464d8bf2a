/* Comparing what is stored with a replay. Each returns a list of phrases, one for a difference. */
#pragma once

#include "db/db.h"

/* Whether every finished game, and no other, has a result that says the same. */
json_t *audit_results(Db *db);

json_t *audit_ratings(Db *db);

/* Each step of each ladder, its seasons and its rungs now. */
json_t *audit_ladders(Db *db);

/* Whether the archive has each result under the tags that filing gives, and under no others. */
json_t *audit_tags(Db *db);
