/* What master notices in a position. Each feature has a weight, which tests/bench/fit_qwirkle.c
 * fits by selfplay and writes to weights.c. */
#pragma once

#include "engine/qwirkle/search.h"

/* Weights are in hundredths: of a point, or of the logarithm of the odds. */
enum { WEIGHT_UNIT = 100 };

/* The supply of some tiles is the number of unseen copies of the scarcest. */
enum { SUPPLIES = COPIES + 1 };

/* Numbers are told apart up to these. */
enum { LATE_BAG = 16, HIGH_SINGLE = 8, HIGH_TURN = 20, MUCH_MISSED = 10 };

/* Where each group of features starts. */
enum {
    /* Of a hand. */
    BY_HELD = 0,                          /* the number of tiles */
    BY_DOUBLES = BY_HELD + FULL_HAND + 1, /* the number of second and third copies */
    BY_FAMILY = BY_DOUBLES + FULL_HAND,   /* tiles of one family, and the supply of the others */
    HAND_FEATURES = BY_FAMILY + (FULL_HAND + 1) * SUPPLIES,
    /* Of a hand at a table. */
    BY_BAG = HAND_FEATURES,                             /* the tiles in the bag after drawing */
    BY_OWN_SINGLE = BY_BAG + LATE_BAG + 1,              /* the most that a held tile scores alone */
    BY_UNSEEN_SINGLE = BY_OWN_SINGLE + HIGH_SINGLE + 1, /* the same for an unseen tile */
    BY_ROW = BY_UNSEEN_SINGLE + HIGH_SINGLE + 1,        /* an open row: see add_row */
    POSITION_FEATURES = BY_ROW + 4 * 5 * SUPPLIES * 3,
    /* Of a seat on turn: its position now, then that after its greedy turn, then these. */
    BY_GREEDY_POINTS = 2 * POSITION_FEATURES,
    ON_TURN_FEATURES = BY_GREEDY_POINTS + HIGH_TURN + 1,
    /* Of the tiles that another seat may have kept: the hand's, then these. */
    BY_MISSED = HAND_FEATURES, /* the points that it passed up, if it had them */
    KEPT_FEATURES = BY_MISSED + MUCH_MISSED + 1,
};

typedef struct {
    int moved[POSITION_FEATURES];  /* the lead still to come for a seat that has just moved */
    int on_turn[ON_TURN_FEATURES]; /* the same for a seat on turn, beyond its greedy points */
    int kept[KEPT_FEATURES];       /* the odds that these tiles were kept, against any tiles */
    int variance;                  /* of the final lead, for each tile that is not yet placed */
} Weights;

extern const Weights QWIRKLE_WEIGHTS;

/* Rows beyond so many are not counted. */
enum { MOST_OPEN_ROWS = 48 };

/* A list of features, each with how often it occurs. */
typedef struct {
    int count;
    struct {
        int16_t index, times;
    } all[2 * (MOST_OPEN_ROWS + FAMILIES + 2 * HIGH_SINGLE + 8)];
} Features;

int qwirkle_weigh(const Features *features, const int *weights);

/* For Weights.moved: the position after this turn of the seat on turn, before it draws. */
void qwirkle_features_moved(const Common *common, const Hand *hand, const Turn *turn,
                            Features *features);

/* For Weights.on_turn. Returns the points of the greedy turn. */
int qwirkle_features_on_turn(const Common *common, const Hand *hand, Features *features);

/* For Weights.kept. `before` is the table without the last placement. */
void qwirkle_features_kept(const Common *common, const Table *before, const Hand *kept,
                           Features *features);
