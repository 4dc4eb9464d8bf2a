/* What Qwirkle's bots search with: a list of promising turns, greedy play, and the known ending. */
#pragma once

#include "engine/qwirkle/state.h"

/* Worth is counted in tenths of a point. */
enum { POINT = 10 };

typedef struct {
    Turn turn;
    int points; /* as qwirkle_play takes them */
    int worth;
} Candidate;

enum { MOST_CANDIDATES = 256 };

/* The turn with the most points, the bonus for finishing counted. If nothing fits, it swaps all
 * that it can, or passes. Returns the points as qwirkle_play takes them. */
int qwirkle_greedy_turn(const Common *common, const Hand *hand, Turn *turn);

Hand qwirkle_kept_after(const Hand *hand, const Turn *turn);

/* Puts it in a list of `count` that is sorted by worth, after its equals. The last one drops out
 * if the list would be longer than `most`. Returns the new count. */
int qwirkle_rank_candidate(Candidate *list, int count, int most, Candidate candidate);

/* Fills `best` with up to `most` legal turns of the seat on turn, the most promising first, and
 * counts them. */
int qwirkle_list_candidates(const Common *common, const Hand *hand, Candidate *best, int most);

void qwirkle_play_greedily(QwirkleState *state);

/* Plays on greedily to the end. Returns the number of turns. */
int qwirkle_play_out(QwirkleState *state);

/* A seat's points less the mean of the others that still play, as worth. */
int qwirkle_lead_of(const Common *common, int seat);

bool qwirkle_endgame_is_known(const Common *common);

/* Searches the candidates ever deeper, until it has seen every line to its end or the budget is
 * used up; where it stops short, both play on greedily. Then the best comes first, with the final
 * lead as its worth. The others' worths are only upper bounds, unless `value_all`. True if the
 * worths are exact. */
bool qwirkle_solve_endgame(const QwirkleView *view, Candidate *candidates, int count,
                           bool value_all, long budget);
