/* Mail that came in. */
#pragma once

#include "db/db.h"

bool db_inbound_seen(Db *db, const char *identity);

void db_inbound_add(Db *db, const char *identity, const char *sender, Id member,
                    const char *outcome, Time received);
