#include "engine/kwantum/field.h"

Bounds kwantum_bounds(const Table *table, Pieces some)
{
    if (!some)
        return (Bounds){0};
    Bounds bounds = {table->at[first_piece(some)], table->at[first_piece(some)]};
    for (EACH_PIECE(piece, some))
        bounds = bounds_with(bounds, table->at[piece]);
    return bounds;
}

bool kwantum_fits_frame(const Rules *rules, Bounds bounds)
{
    Square span = square_minus(bounds.most, bounds.least);
    return MIN(span.x, span.y) < rules->frame_short && MAX(span.x, span.y) < rules->frame_long;
}

/* Twelve pieces leave a gap within the first thirteen lines, if they leave one at all. */
static Legality judge_gaps(const Table *table, Pieces lying, Bounds bounds)
{
    unsigned columns = 0, rows = 0;
    for (EACH_PIECE(piece, lying)) {
        Square at = square_minus(table->at[piece], bounds.least);
        columns |= 1U << MIN(at.x, PIECES + 1);
        rows |= 1U << MIN(at.y, PIECES + 1);
    }
    Square gap = square_plus(bounds.least, (Square){__builtin_ctz(~columns), __builtin_ctz(~rows)});
    if (gap.x < bounds.most.x)
        return (Legality){"kwantum.field.empty_column", .square = gap};
    if (gap.y < bounds.most.y)
        return (Legality){"kwantum.field.empty_row", .square = gap};
    return ALLOWED;
}

/* The pieces must span at most twelve rows and columns. */
static Pieces lying_alone(const Table *table, Pieces lying, Bounds bounds)
{
    Square corner = bounds_with_margin(bounds).least;
    uint16_t rows[PIECES + 2] = {0};
    for (EACH_PIECE(piece, lying))
        rows[table->at[piece].y - corner.y] |= 1U << (table->at[piece].x - corner.x);

    Pieces alone = 0;
    for (EACH_PIECE(piece, lying)) {
        Square at = square_minus(table->at[piece], corner);
        unsigned beside = rows[at.y - 1] | rows[at.y + 1] | rows[at.y] << 1 | rows[at.y] >> 1;
        if (!(beside >> at.x & 1))
            alone |= only(piece);
    }
    return alone;
}

Legality kwantum_judge_field(const Rules *rules, const Table *table, Pieces field)
{
    Pieces lying = table->laid & field;
    if (!(lying & (lying - 1)))
        return ALLOWED;
    Bounds bounds = kwantum_bounds(table, lying);
    Legality gaps = judge_gaps(table, lying, bounds);
    if (gaps.fault)
        return gaps;
    Pieces alone = lying_alone(table, lying, bounds);
    if (alone)
        return (Legality){"kwantum.field.alone", alone};
    if (is_framed(rules, table) && !kwantum_fits_frame(rules, bounds))
        return (Legality){"kwantum.field.frame"};
    return ALLOWED;
}
