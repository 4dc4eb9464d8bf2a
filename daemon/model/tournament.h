/* One round robin of a tournament, ranked from its games as they stand. */
#pragma once

#include "db/db.h"
#include "engine/phrase.h"

/* {number, final, games (db_group_games), players}. The players are db_group_players' in rank
 * order, with {place, played, wins, points, tiebreak}; the struck come last, with place 0. */
json_t *group_load(Db *db, const json_t *tournament, int number);

/* The item of a list whose `member` this is, or NULL. */
json_t *row_of_member(const json_t *rows, Id member);

static inline bool tournament_is(const json_t *tournament, const char *status)
{
    return g_strcmp0(field_text(tournament, "status"), status) == 0;
}
