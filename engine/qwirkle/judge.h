/* Whether a turn is legal. Judging allocates nothing; only putting a fault into words does. */
#pragma once

#include "engine/qwirkle/rows.h"
#include "engine/qwirkle/state.h"

typedef enum {
    FAULT_NONE,
    FAULT_NOT_HELD,     /* tile */
    FAULT_USED_UP,      /* tile */
    FAULT_SQUARE_TWICE, /* square */
    FAULT_TAKEN,        /* square, tile */
    FAULT_NOT_IN_LINE,  /* square, other_square */
    FAULT_HOLE,         /* square */
    FAULT_APART,        /* square */
    FAULT_OFF_CENTRE,
    FAULT_ROW_TOO_LONG,  /* row */
    FAULT_ROW_REPEATS,   /* row, tile */
    FAULT_ROW_MIXED,     /* row, tile, other_tile */
    FAULT_SHORT_OPENING, /* the last that is looked for, so the rest of the turn is sound */
    FAULT_MUST_OPEN,
    FAULT_NO_BAG,
    FAULT_BAG_TOO_SMALL,
    FAULT_CAN_MOVE,
} Fault;

typedef struct {
    Fault fault;
    Tile tile, other_tile;
    Square square, other_square;
    int row;   /* in `rows` */
    Rows rows; /* what a placement makes; qwirkle_rows_points scores them */
} Legality;

/* Judges a turn of the seat on turn, who holds `hand`. It sees nothing that this seat may not. */
bool qwirkle_judge(const Common *common, const Hand *hand, const Turn *turn, Legality *legality);

/* Whether the seat on turn can neither place nor swap. */
bool qwirkle_must_pass(const Common *common, const Hand *hand);

/* Sets `error` to what is wrong, for a person, and returns false. */
bool qwirkle_refuse(const Common *common, const Hand *hand, const Turn *turn,
                    const Legality *legality, GError **error);
