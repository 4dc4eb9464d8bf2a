/* The rows that a placement makes, and their points. */
#pragma once

#include "engine/qwirkle/table.h"

enum { QWIRKLE_BONUS = 6, FINISH_BONUS = 6 };

/* Not yet judged, so it may be too long: six tiles can join seven rows. */
typedef struct {
    Square first;
    Axis axis;
    int length;
    Tile tiles[FULL_HAND + (FULL_HAND + 1) * FULL_ROW];
} Row;

typedef struct {
    int count;
    Row rows[1 + FULL_HAND];
} Rows;

static inline int row_points(int length)
{
    return length == FULL_ROW ? FULL_ROW + QWIRKLE_BONUS : length;
}

/* The points of a row of a tile and the `joins` that it would touch, of which there are at most
 * five. */
static inline int joined_points(int joins)
{
    static const uint8_t POINTS[FULL_ROW] = {0, 2, 3, 4, 5, FULL_ROW + QWIRKLE_BONUS};
    return POINTS[joins];
}

static inline Square row_last(const Row *row)
{
    return square_along(row->first, row->axis, row->length - 1);
}

/* The rows of two or more through the turn's tiles, which must be in one line on empty squares.
 * The row along that line comes first. A tile that touches nothing is a row of one. */
void qwirkle_rows_find(const Table *table, const Turn *turn, Rows *rows);

int qwirkle_rows_points(const Rows *rows);

/* The tiles that could be added to a valid row. */
TileSet qwirkle_row_takes(const Row *row);

/* A phrase whose holes {from} and {to} are the row's ends. It takes over `holes`, an object or
 * NULL. */
json_t *qwirkle_row_phrase(const char *code, const Row *row, json_t *holes);
