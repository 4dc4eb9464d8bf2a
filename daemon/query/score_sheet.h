/* Score sheets, for their keeper and their players. */
#pragma once

#include "daemon/model/score_sheet.h"
#include "daemon/store/read_tx.h"

ScoreSheet *query_score_sheet(ReadTx *tx, Id id, GError **error);

/* {id, kind, game (its title), started, turn, names, players (see move_list_scores, each with
 * `out`: the score after going out), on_turn (a name), position, bonus, result (its id, once
 * saved), options, rules, choices (the options in words), can_stop, winners (names, once the game
 * is over)}. A player also has `side`: see score_sheet_side. */
json_t *score_sheet_for_page(const ScoreSheet *sheet);

/* That for each of the asker's open sheets, newest first. With a `kind`, only of that game. */
json_t *query_open_score_sheets(ReadTx *tx, const GameKind *kind);

/* score_sheet_for_page's object as the API gives it. */
json_t *score_sheet_for_api(const json_t *shown);

bool query_may_discard_sheet(ReadTx *tx, const ScoreSheet *sheet);
