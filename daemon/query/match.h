/* A match, for whoever may browse the club. */
#pragma once

#include "daemon/store/read_tx.h"
#include "db/contest.h"

/* {id, length, ended, first_name, second_name, first_points, second_points, on_points,
 * first_forfeits, second_forfeits, has_forfeits, winner, quitter, can_give_up, games}, and what
 * with_terms adds. A game is head_to_head_shown's, with {winner}. */
json_t *query_match(ReadTx *tx, Id id, GError **error);

/* The names, points and forfeits as they stood after this game, or before it while it runs, with
 * {played, length}. NULL unless the game is part of a match on total points. */
json_t *query_match_totals(ReadTx *tx, const GameRow *game);

/* [{id}] of the asker's matches that have not ended. */
json_t *query_matches_running(ReadTx *tx);

/* query_match's object as the API gives it. */
json_t *match_summary(const json_t *match);

/* {id, ending, round, counts, first_name, second_name, first_score, second_score} */
json_t *head_to_head_shown(const HeadToHead *game, const char *first, const char *second);
