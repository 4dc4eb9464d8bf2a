/* What is published, and whose names stay out of it. A kind is "ladder", "tournament" or "agenda",
 * and the agenda's id is 0. */
#pragma once

#include "db/db.h"

/* [{kind, id, name, published}] of all that can be published. The agenda has no name. */
json_t *db_publishable(Db *db);

bool db_is_published(Db *db, const char *kind, Id id);
void db_publish(Db *db, const char *kind, Id id, bool published);

/* [{id, name}] */
json_t *db_unlisted(Db *db);
void db_unlist(Db *db, Id member, bool unlisted);
