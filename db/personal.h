/* What the club has stored about one member, for them to take along. */
#pragma once

#include "db/db.h"

/* An object of lists by subject, without any secret. Times are ISO 8601. `games` has only ids. */
json_t *db_personal(Db *db, Id member);
