/* Single facts about a club's folder, by name. */
#pragma once

#include "db/db.h"

char *db_note(Db *db, const char *name);

/* NULL removes it. */
void db_note_set(Db *db, const char *name, const char *value);
