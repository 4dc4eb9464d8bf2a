#include "engine/qwirkle/rows.h"

/* The row through the turn's tiles from `next` up to `end`, which lie along `axis`. */
static inline void add_row(const Table *table, const Turn *turn, int next, int end, Axis axis,
                           Rows *rows)
{
    Square square = turn_square(turn, next);
    while (table_tile(table, square_along(square, axis, -1)) != NO_TILE)
        square = square_along(square, axis, -1);
    Row *row = &rows->rows[rows->count];
    row->first = square;
    row->axis = axis;
    int length = 0;
    for (;; square = square_along(square, axis, 1)) {
        bool is_new = next < end && turn->x[next] == square.x && turn->y[next] == square.y;
        Tile tile = is_new ? turn->tiles[next++] : table_tile(table, square);
        if (tile == NO_TILE)
            break;
        row->tiles[length++] = tile;
    }
    row->length = length;
    rows->count += length > 1;
}

void qwirkle_rows_find(const Table *table, const Turn *turn, Rows *rows)
{
    bool across = turn->y[0] == turn->y[turn->count - 1];
    rows->count = 0;
    add_row(table, turn, 0, turn->count, across ? ACROSS : DOWN, rows);
    for (int i = 0; i < turn->count; i++)
        add_row(table, turn, i, i + 1, across ? DOWN : ACROSS, rows);
    rows->count = MAX(rows->count, 1);
}

int qwirkle_rows_points(const Rows *rows)
{
    int points = 0;
    for (int i = 0; i < rows->count; i++)
        points += row_points(rows->rows[i].length);
    return points;
}

TileSet qwirkle_row_takes(const Row *row)
{
    TileSet takes = EVERY_TILE;
    for (int i = 0; i < row->length; i++)
        takes &= tile_mates(row->tiles[i]);
    return takes;
}

json_t *qwirkle_row_phrase(const char *code, const Row *row, json_t *holes)
{
    SquareName from = square_name(row->first), to = square_name(row_last(row));
    json_t *said = phrase(code, "{s:s, s:s}", "from", from.text, "to", to.text);
    json_object_update_new(said, holes);
    return said;
}
