/* What the actions, queries and mail about an evening share. */
#pragma once

#include "daemon/model/tournament.h"
#include "db/evening.h"

bool evening_load(Db *db, Id id, Evening *evening, GError **error);

/* Whether the board was paired on this evening. */
bool evening_has_board(const Evening *evening, const Board *board);

/* Whether the member can be ticked as being there. */
bool evening_admits(const Tournament *tournament, Id member);

/* Whether an array of Id holds the member. */
bool ids_have(const GArray *members, Id member);

/* "waiting", "first", "second", "draw", "first_absent", "second_absent", "both_absent", "void",
 * "bye" or "absent". */
const char *board_outcome_word(const Board *board);

/* {id, round, table, first, second, outcome, scores}. The players are names, and the scores are a
 * list of two or null. */
json_t *evening_board_shown(const Tournament *tournament, const Board *board);

/* For a player's mail: {evening, game_kind, tournament (its name), board, opponent, starts}. */
json_t *evening_mail_data(Id evening, const Tournament *tournament, const Board *board, Id player);
