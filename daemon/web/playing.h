/* A move that comes by form or API. It is the one request that is tuned for a crowd. */
#pragma once

#include "daemon/core/game.h"
#include "daemon/web/request.h"

/* Plays it in the game that the path names. Returns that game once the move is stored, or NULL. */
Game *request_play(Request *request, gint64 turn, const char *typed, GError **error);
