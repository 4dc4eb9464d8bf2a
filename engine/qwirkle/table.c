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
        memmove(table->takes[index], table->takes[last], sizeof *table->takes);
        set_cell(table, (Square){moved.x, moved.y}, CELL_GAP + index);
    }
    set_cell(table, square, cell);
}

/* Narrows what a row takes by the tiles that lie next to `spot` one way, and counts them. */
static inline int join_side(const Table *table, Spot spot, Spot step, TileSet *takes)
{
    int count = 0;
    for (int cell; cell_is_tile(cell = table_cell(table, spot += step)); count++) {
        Tile tile = (Tile)(cell - CELL_TILE);
        *takes &= tile_mates(tile) & -(*takes >> tile & 1); /* nothing, if the tile is amiss */
    }
    return count;
}

static int open_gap(Table *table, Square square)
{
    g_assert(table->gap_count < MAX_GAPS);
    int index = table->gap_count++;
    table->gaps[index] = (Gap){(int8_t)square.x, (int8_t)square.y};
    table->takes[index][ACROSS] = table->takes[index][DOWN] = EVERY_TILE;
    set_cell(table, square, CELL_GAP + index);
    return index;
}

/* Works out the empty square at one end of a row again, after the row has grown. `way` is 1 at its
 * right or lower end, and -1 at the other. Since rows only grow, a dead square stays dead. */
static inline void update_end(Table *table, Square end, Axis axis, int way, int length,
                              TileSet takes)
{
    int cell = table_cell(table, spot_of(end));
    if (cell == CELL_DEAD)
        return;
    int index = cell == CELL_FREE ? open_gap(table, end) : cell - CELL_GAP;
    int beyond = join_side(table, spot_of(end), (Spot)way * spot_step(axis), &takes);
    table->gaps[index].joins[axis] = (uint8_t)(length + beyond);
    table->gaps[index].ahead[axis] = (uint8_t)(way > 0 ? beyond : length);
    table->takes[index][axis] = takes;
    if (!(table->fits[index] = takes & table->takes[index][!axis]))
        close_square(table, end, CELL_DEAD);
}

static void update_row_ends(Table *table, Square inside, Axis axis)
{
    Spot spot = spot_of(inside);
    TileSet takes = tile_mates((Tile)(table_cell(table, spot) - CELL_TILE));
    int before = join_side(table, spot, -spot_step(axis), &takes);
    int after = join_side(table, spot, spot_step(axis), &takes);
    update_end(table, square_along(inside, axis, -before - 1), axis, -1, before + 1 + after, takes);
    update_end(table, square_along(inside, axis, after + 1), axis, 1, before + 1 + after, takes);
}

void qwirkle_table_copy(Table *to, const Table *from)
{
    /* Above 2 KB glibc copies with an instruction that is slow for want of alignment. */
    size_t size = offsetof(Table, gaps) + from->gap_count * sizeof *from->gaps;
    for (size_t done = 0, piece = 2048; done < size; done += piece)
        memmove((char *)to + done, (const char *)from + done, MIN(piece, size - done));
    memcpy(to->takes, from->takes, from->gap_count * sizeof *from->takes);
    memcpy(to->fits, from->fits, from->gap_count * sizeof *from->fits);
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
