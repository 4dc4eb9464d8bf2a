/* A move that comes by form or API. It is the one request that is tuned for a crowd. */
#pragma once

#include "daemon/query/clock.h"
#include "daemon/web/request.h"

/* Plays it in the game that the path names. Returns that game once the move is stored, or NULL.
 * `clock` may be NULL. It is read in the move's act, where that costs a third of a new reading. */
Game *request_play(Request *request, gint64 turn, const char *typed, ClockFigures *clock,
                   GError **error);
