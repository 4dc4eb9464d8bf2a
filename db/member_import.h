/* What undoing an imported member list does to each of its members. */
#pragma once

#include "db/db.h"

/* [{id, name, fate}] of those who are still members, by name. The fate is "stays" for one who has
 * signed in or is part of something, "past" for one with imported games, and otherwise "goes". */
json_t *db_member_import_fates(Db *db, Id import);

/* Carries out those fates, and returns how many are members no more. */
int db_member_import_undo(Db *db, Id import);
