/* Comparing what is stored with a replay. It changes nothing, and works while the club plays. */
#pragma once

#include "daemon/store/club.h"

typedef struct {
    gint64 games;
    GPtrArray *problems; /* a line each, in English */
} Inspection;

/* `db` is in a transaction. */
Inspection inspect_database(Db *db, bool shows_progress);
Inspection inspect_club(Club *club);
void inspection_clear(Inspection *inspection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inspection, inspection_clear)
