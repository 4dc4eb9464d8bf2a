/* What the pieces do to each other, and the score: all that can be read off a position. */
#pragma once

#include "engine/kwantum/table.h"

typedef enum { TIE_NONE, TIE_BOND, TIE_ATTRACTION, TIE_OPPOSITION, TIES } Tie;

/* Two pieces in one row or column with nothing between them. */
typedef struct {
    uint8_t from, to;
    uint8_t side; /* the side of `from` that looks at `to` */
    uint8_t tie;
    bool touching;
} Pair;

typedef struct {
    Pair pairs[2 * PIECES]; /* each looks east or south */
    int pair_count, bonds;
    Pieces tied[TIES]; /* those that are in such a tie */
} Ties;

/* No field may span more than sixteen squares, as none does that keeps the field rule. */
void kwantum_find_ties(const Rules *rules, const Table *table, Ties *ties);

/* Brings the ties up to date when pieces have only turned. */
void kwantum_update_ties(const Rules *rules, const Table *table, Ties *ties);

/* The pieces that have this tie with one of `some`. */
Pieces kwantum_tied_to(const Ties *ties, Tie tie, Pieces some);

/* For each piece, its block; a loose piece gets itself. */
void kwantum_blocks(const Ties *ties, Pieces block[PIECES]);

/* What a pair is worth: mass if it is a bond, or else energy. */
typedef struct {
    int points;
    int piece, other; /* `piece` scores: in a bond it has the pole, if either has */
    int seat;
} PairScore;

/* `ties` is read only for an opposition, so a bond may pass NULL. */
PairScore kwantum_pair_score(const Rules *rules, const Table *table, const Ties *ties,
                             const Pair *pair);

/* Whether an opposition can give energy. From version 2, each of its pieces needs a bond, except in
 * domino. kwantum_pair_score applies this. */
bool kwantum_opposition_scores(const Rules *rules, const Ties *ties, const Pair *pair);

/* Seat 1 is at index 0. */
void kwantum_score(const Rules *rules, const Table *table, const Ties *ties, int score[2]);

static inline Pieces pair_pieces(const Pair *pair)
{
    return only(pair->from) | only(pair->to);
}

/* The pair's tie if `from` had this facing. */
static inline Tie pair_tie(const Rules *rules, const Table *table, const Pair *pair, Side facing)
{
    Side side = pair->side, back = opposite(side), other_facing = table->facing[pair->to];
    if (is_pole(facing, side) && is_pole(other_facing, side))
        return facing == other_facing ? TIE_ATTRACTION : TIE_OPPOSITION;
    if (pair->touching && side_colour(rules, pair->from, facing, side) ==
                              side_colour(rules, pair->to, other_facing, back))
        return TIE_BOND;
    return TIE_NONE;
}
