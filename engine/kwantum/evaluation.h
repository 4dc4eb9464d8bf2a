/* What master expects of a position: the present lead, corrected by a small fitted network.
 * All of it is in whole numbers, so that every machine gives the same answer. */
#pragma once

#include "engine/kwantum/rules.h"

/* Leads are counted in sixteenths of a point, and no estimate is further from 0 than the limit. */
enum { LEAD_POINT = 16, ESTIMATE_LIMIT = 90 * LEAD_POINT };

typedef enum { STANDING_IN_HAND, STANDING_LOOSE, STANDING_MOVABLE, STANDING_STUCK } Standing;

/* What a loose piece would do by bonding as it faces now. */
typedef enum { CHANCE_MASS, CHANCE_CATCH, CHANCE_OTHER, CHANCES } Chance;

enum { STANDINGS = STANDING_STUCK + 1, LOOSE_COUNTS = VALUES + 1, QUIET_WARNING = 6 };

/* Where each group of features begins. Seats and spins are told apart as the mover's and the
 * other's, and a piece is named by its value and by the seat that it scores for. */
enum {
    /* For each piece: its standing and spin. */
    FEATURE_STANDING = 0,
    /* For each bonded piece, by spin: how many of its poles touch nothing. */
    FEATURE_OPEN_POLES = FEATURE_STANDING + PIECES * STANDINGS * 2,
    /* For each loose piece: how many of its sides touch nothing. */
    FEATURE_OPEN_SIDES = FEATURE_OPEN_POLES + PIECES * 2,
    /* For each piece without a bond: a neutral side of its colour and spin is open. */
    FEATURE_MASS_OPEN = FEATURE_OPEN_SIDES + PIECES,
    /* For each piece without a bond: the best lower piece whose open pole it could oppose. */
    FEATURE_ENERGY_OPEN = FEATURE_MASS_OPEN + PIECES,
    /* For each loose piece: its chances, within one step or further off. */
    FEATURE_CHANCE = FEATURE_ENERGY_OPEN + PIECES,
    /* Each seat's points by tie, and by the less settled standing of the two pieces. */
    FEATURE_POINTS = FEATURE_CHANCE + PIECES * CHANCES * 2,
    /* How many loose pieces the mover has, and how many the other. */
    FEATURE_LOOSE_COUNTS = FEATURE_POINTS + 2 * (TIES - 1) * (STANDINGS - 1),
    /* How near the quiet limit is, within QUIET_WARNING turns. */
    FEATURE_QUIET = FEATURE_LOOSE_COUNTS + LOOSE_COUNTS * LOOSE_COUNTS,
    FEATURE_FINISHING,
    FEATURE_VERSION_1,
    FEATURE_CLOSED,
    FEATURE_STRAIGHT,
    FEATURE_VARIANT,
    FEATURES = FEATURE_VARIANT + VARIANT_DOMINO + 1,
};

/* Those of twelve loose pieces, of every pair, and of the game as a whole. */
enum { MOST_PRESENT = PIECES * (4 + 2 * CHANCES) + 2 * PIECES + 8 };

/* The features that a position has. One may be listed twice, and then its amounts add up. */
typedef struct {
    int lead; /* the mover's, in whole points */
    int count;
    struct {
        int16_t feature, amount;
    } present[MOST_PRESENT];
} Features;

/* A weight of WEIGHT_ONE stands for 1. */
enum { UNITS = 24, WEIGHT_ONE = 256, LARGEST_WEIGHT = 4 * WEIGHT_ONE };

/* Each unit sums its weights over the features. The sums above zero, times `output`, are the
 * points that the mover's lead is expected to grow by. */
typedef struct {
    int16_t input[FEATURES][UNITS];
    int16_t output[UNITS];
} Weights;

/* Written by tests/bench/fit_kwantum. */
extern const Weights KWANTUM_WEIGHTS;

/* The game must not be over. */
void kwantum_features(const Position *position, Features *features);

/* The final lead that the seat on turn can expect. The game must not be over. */
int kwantum_estimate(const Weights *weights, const Position *position);
