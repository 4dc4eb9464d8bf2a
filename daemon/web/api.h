/* What the routes of the JSON API share. */
#pragma once

#include "daemon/club/start.h"
#include "daemon/web/respond.h"

/* Reads `game`, `options` and `clock` from the body. The plan borrows from the request. */
bool api_read_plan(Request *request, GamePlan *plan, GError **error);

/* The member whom a JSON string names, or 0. */
Id api_member(Db *db, const json_t *name, GError **error);

/* Answers with the game as the asker sees it now. */
bool api_respond_game(Request *request, unsigned status, Id game, GError **error);
