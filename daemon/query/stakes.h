/* What a game counts for: its ladder, tournament or match, and the ratings. */
#pragma once

#include "daemon/query/game_view.h"

/* Adds `stakes` to game_view_for_page's object: {contest: {kind, id, name, path}, unrated (a
 * phrase), awarded, why (an organiser's reason, for the players), ratings: [{name, was, now,
 * change}], rung (see db_ladder_news)}. What doesn't apply is null or empty. */
void game_page_add_contest(json_t *story, const GameView *game_view);

/* Adds `contest`, `rated`, `unrated` (the reason's name), `awarded` and `rating_changes` to
 * game_view_for_api's object. */
void game_api_add_contest(json_t *summary, const GameView *game_view);

/* Whether an organiser set the places of a finished game. */
bool game_view_was_awarded(const GameView *game_view);

/* The sentence for a result's `unrated`; null for NULL. */
json_t *unrated_in_words(const char *name);
