/* The field rule, and the frame of a closed field. */
#pragma once

#include <glib.h>

#include "engine/kwantum/table.h"

typedef struct {
    Square least, most;
} Bounds;

/* Around the pieces, which must lie; around 0,0 if there are none. */
Bounds kwantum_bounds(const Table *table, Pieces some);

static inline Bounds bounds_with(Bounds bounds, Square square)
{
    return (Bounds){{MIN(bounds.least.x, square.x), MIN(bounds.least.y, square.y)},
                    {MAX(bounds.most.x, square.x), MAX(bounds.most.y, square.y)}};
}

static inline Bounds bounds_with_margin(Bounds bounds)
{
    return (Bounds){square_minus(bounds.least, (Square){1, 1}),
                    square_plus(bounds.most, (Square){1, 1})};
}

/* Whether a move from this position must keep the pieces in the frame. */
static inline bool is_framed(const Rules *rules, const Table *table)
{
    return rules->field == FIELD_CLOSED || (rules->field == FIELD_ESCAPE && !all_lie(table));
}

bool kwantum_fits_frame(const Rules *rules, Bounds bounds);

/* Judges one field, given as field_of gives it. No two of its pieces may share a square. */
Legality kwantum_judge_field(const Rules *rules, const Table *table, Pieces field);
