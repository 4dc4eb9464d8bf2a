/* The turns that are worth a closer look, by their points and the tiles that they keep. */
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

/* Fills `best` with up to `most` legal turns of the seat on turn, the most promising first, and
 * counts them. */
int qwirkle_candidates(const Common *common, const Hand *hand, Candidate *best, int most);

/* Puts it in a list of `count` that is sorted by worth, after its equals. The last one drops out
 * if the list would be longer than `most`. Returns the new count. */
int qwirkle_rank_candidate(Candidate *list, int count, int most, Candidate candidate);

/* A legal turn with its points. */
Candidate qwirkle_candidate_of(const Table *table, const Turn *turn);
