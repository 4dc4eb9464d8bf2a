#include "engine/qwirkle/table.h"

static void set_cell(Table *table, Square square, int cell)
{
    table->grid[spot_of(square) % SPOTS] = (uint8_t)cell;
}

/* Gives the square a value that is no gap. If it was one, the last gap takes its index. */
static void close_square(Table *table, Square square, int cell)
{
    int index = table_cell(table, spot_of(square)) - CELL_GAP;
    if (index >= 0) {
        int last = --table->gap_count;
        Gap moved = table->gaps[index] = table->gaps[last];
        table->fits[index] = table->fits[last];
        set_cell(table, (Square){moved.x, moved.y}, CELL_GAP + index);
    }
    set_cell(table, square, cell);
}

/* Narrows what a row takes by the tiles that lie next to `spot` one way, and counts them. */
static int join_side(const Table *table, Spot spot, Spot step, TileSet *takes)
{
    int count = 0;
    for (int cell; cell_is_tile(cell = table_cell(table, spot += step)); count++) {
        Tile tile = (Tile)(cell - CELL_TILE);
        *takes = *takes & tile_bit(tile) ? *takes & tile_mates(tile) : 0;
    }
    return count;
}

/* Works out an empty square again after its row along `axis` has grown. Since rows only grow, what
 * fits only shrinks. */
static void update_gap(Table *table, Square square, Axis axis)
{
    Spot spot = spot_of(square);
    int cell = table_cell(table, spot);
    if (cell == CELL_DEAD)
        return;
    if (cell == CELL_FREE) {
        g_assert(table->gap_count < MAX_GAPS);
        table->gaps[table->gap_count] = (Gap){(int8_t)square.x, (int8_t)square.y};
        table->fits[table->gap_count] = EVERY_TILE;
        set_cell(table, square, cell = CELL_GAP + table->gap_count++);
    }
    TileSet takes = EVERY_TILE;
    int joins = join_side(table, spot, spot_step(axis), &takes);
    joins += join_side(table, spot, -spot_step(axis), &takes);
    table->gaps[cell - CELL_GAP].joins[axis] = (uint8_t)joins;
    if (!(table->fits[cell - CELL_GAP] &= takes))
        close_square(table, square, CELL_DEAD);
}

static void update_row_ends(Table *table, Square inside, Axis axis)
{
    for (int way = -1; way <= 1; way += 2) {
        Square end = square_along(inside, axis, way);
        while (cell_is_tile(table_cell(table, spot_of(end))))
            end = square_along(end, axis, way);
        update_gap(table, end, axis);
    }
}

void qwirkle_table_place(Table *table, const Turn *turn)
{
    for (int i = 0; i < turn->count; i++) {
        Tile tile = turn->tiles[i];
        close_square(table, turn_square(turn, i), CELL_TILE + tile);
        table->area = area_with(table->area, turn_square(turn, i));
        if (++table->copies[tile] == COPIES)
            table->used_up |= tile_bit(tile);
    }
    table->tile_count += turn->count;

    bool across = turn->y[0] == turn->y[turn->count - 1];
    update_row_ends(table, turn_square(turn, 0), across ? ACROSS : DOWN);
    for (int i = 0; i < turn->count; i++)
        update_row_ends(table, turn_square(turn, i), across ? DOWN : ACROSS);
}

bool qwirkle_table_takes(const Table *table, TileSet tiles)
{
    for (int i = 0; i < table->gap_count; i++)
        if (table->fits[i] & tiles)
            return true;
    return tiles && !table->tile_count;
}
