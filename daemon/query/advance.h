/* The asker's own advance moves. No query shows those of anybody else. */
#pragma once

#include "daemon/model/move_list.h"
#include "daemon/query/game.h"

/* For a player: {turn, lines}, with the present turn and lists of canonical moves. */
json_t *game_view_advance_moves(const GameView *game_view, GError **error);

/* For people: {turn, opponent, may_add, lines: [{number, text, moves: [{name, mine}]}]}. `text` has
 * semicolons between the moves. NULL unless the asker plays in a running game that allows them. */
json_t *game_view_advance_for_page(const GameView *game_view);

/* What the asker could leave of moves that were tried from the present position: {turn, move,
 * line}. `move` is their own first move, if they are on turn. `line` is the rest up to their last
 * answer, or null if there is none. NULL unless they could leave moves in this game. */
json_t *game_view_advance_from_tried(const GameView *game_view, const MoveList *tried);

/* Whether the event at `index` is a move that the asker had left in advance. */
bool game_view_played_in_advance(const GameView *game_view, guint index);
