/* The turns of a finished game where the strong bot sees a clearly better move. */
#pragma once

#include "daemon/query/game_view.h"

/* {ready, marks: [{number, turn, player, move, points, better, better_points, gain}]}, with moves
 * as canonical text and `number` that of the event. Refused until the game is over. A review that
 * is not ready has no marks, and is asked for. */
json_t *game_view_review(const GameView *game_view, GError **error);

/* The mark on the event with this number, or NULL. */
json_t *review_mark(const json_t *review, gint64 number);
