/* Games for programs: the objects of the JSON API. */
#pragma once

#include "daemon/query/clock.h"
#include "db/game_list.h"

json_t *game_view_for_api(const GameView *game_view);

/* The same with no reading, for a game that a stored move has left running. Takes over `game`. */
json_t *summary_after_move(Id mover, Game *game, const ClockFigures *clock);

/* The names of those in first place; empty until the end. */
json_t *game_view_winners(const GameView *game_view);

/* The names by seat, and the scores. */
json_t *game_view_players(const GameView *game_view);
json_t *game_view_scores(const GameView *game_view);

/* {seat, and one of move, leave or agree} for each event. Swaps are hidden until the end. */
json_t *game_view_events(const GameView *game_view);

/* Summaries, newest first. A game that no longer replays is only {id, damaged}. */
json_t *query_games(ReadTx *tx, const GameFilter *filter, GError **error);
