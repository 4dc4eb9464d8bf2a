/* An item of the agenda, as db_agenda_item gives it. */
#pragma once

#include "db/agenda.h"

enum { MOST_AGENDA_ITEMS = 200 }; /* that are not over yet */

json_t *agenda_item_load(Db *db, Id id, GError **error);

/* The lines of its details that are not empty. */
json_t *agenda_item_lines(const json_t *item);
