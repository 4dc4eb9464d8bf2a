/* Reading the flags and the lists of players in a JSON body. */
#pragma once

#include "daemon/web/api.h"

/* A member that is true, false or left out. */
bool api_flag(Request *request, const char *name, bool fallback, bool *flag, GError **error);

/* Seats the named members. Too many are only counted, to be refused with the game's limits. */
bool api_seat_players(Db *db, const json_t *names, GamePlan *plan, GError **error);

/* The same for a friendly game, in which bots may play too. The plan has its kind. */
bool api_seat_opponents(WriteTx *tx, const json_t *names, GamePlan *plan, GError **error);
