/* What templates/games/GAME/ holds to teach a game. docs/developers/lessons.md describes it. */
#pragma once

#include "engine/play.h"

/* The game of that name, or NULL with the refusal for a page that doesn't exist. */
const GameKind *material_kind(const char *name, GError **error);

/* The path of one of the game's files, under templates/. */
char *material_path(const GameKind *kind, const char *file);

/* The game's JSON file of that name, or NULL if it has none. */
json_t *material_data(const GameKind *kind, const char *file);

/* A setup from an object of options. Unless they say otherwise, it has the fewest seats and a seed
 * of zeros. Clear it in either case. */
bool material_setup(Setup *setup, const GameKind *kind, const json_t *options, GError **error);

/* A new game from "key=value key=value", or from NULL for the defaults. */
Play *material_start(const GameKind *kind, const char *options, GError **error);
