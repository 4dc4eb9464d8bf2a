/* Games for programs: the objects of the JSON API. */
#pragma once

#include "daemon/query/clock.h"
#include "db/game_list.h"

json_t *sight_summary(const Sight *sight);

/* The same with no reading, for a game that a stored move has left running. Takes over `game`. */
json_t *summary_after_move(Id mover, Game *game, const ClockFigures *clock);

/* The names of those in first place; empty until the end. */
json_t *sight_winners(const Sight *sight);

/* The names by seat, and the scores. */
json_t *sight_players(const Sight *sight);
json_t *sight_scores(const Sight *sight);

/* {seat, and one of move, leave or agree} for each event. Swaps are hidden until the end. */
json_t *sight_events(const Sight *sight);

/* Summaries, newest first. A game that no longer replays is only {id, damaged}. */
json_t *query_games(Reading *reading, const GameFilter *filter, GError **error);
