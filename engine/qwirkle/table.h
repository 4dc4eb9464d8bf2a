/* The tiles that lie, and what fits on each empty square beside them. */
#pragma once

#include "engine/qwirkle/move.h"

typedef enum { ACROSS, DOWN, AXES } Axis;

/* The table has no edge, so the grid wraps: a square's spot is x + 127 y, modulo 8,192. Squares
 * that share a spot are at least 128 steps apart, and no two tiles are more than 107. */
enum { SPOTS = 8192, SPOT_STEP_DOWN = 127 };
typedef unsigned Spot; /* reduced only when it is looked up */

/* What the grid holds for a spot. */
enum {
    CELL_FREE,                     /* empty, and touches no tile */
    CELL_TILE,                     /* plus the tile */
    CELL_DEAD = CELL_TILE + TILES, /* empty, and nothing will ever fit */
    CELL_GAP,                      /* plus its index in `gaps` */
};
enum { MAX_GAPS = 2 * ALL_COPIES + 2 };
G_STATIC_ASSERT(CELL_GAP + MAX_GAPS - 1 <= UINT8_MAX);

/* An empty square that touches a tile. */
typedef struct {
    int8_t x, y;
    uint8_t joins[AXES]; /* how many tiles a tile here would be in a row with */
    uint8_t ahead[AXES]; /* how many of those lie to the right, or below */
} Gap;

/* Both corners are inside. */
typedef struct {
    Square least, most;
} Area;

/* All zero is the empty table. */
typedef struct {
    uint8_t grid[SPOTS];
    TileSet used_up; /* tiles of which every copy lies */
    Area area;
    uint16_t gap_count, tile_count;
    uint8_t copies[TILES]; /* how many of each lie */
    /* These three go by gap, and mean nothing from gap_count on. */
    Gap gaps[MAX_GAPS];
    TileSet takes[MAX_GAPS][AXES]; /* what each of its rows takes */
    TileSet fits[MAX_GAPS];        /* what both do; never empty */
} Table;

static inline Spot spot_of(Square square)
{
    return (Spot)(square.x + SPOT_STEP_DOWN * square.y);
}

static inline Spot spot_step(Axis axis)
{
    return axis == ACROSS ? 1 : SPOT_STEP_DOWN;
}

static inline int table_cell(const Table *table, Spot spot)
{
    return table->grid[spot % SPOTS];
}

static inline bool cell_is_tile(int cell)
{
    return cell >= CELL_TILE && cell < CELL_DEAD;
}

static inline Square square_along(Square from, Axis axis, int steps)
{
    return axis == ACROSS ? (Square){from.x + steps, from.y} : (Square){from.x, from.y + steps};
}

static inline bool area_holds(Area area, Square square)
{
    return square.x >= area.least.x && square.x <= area.most.x && square.y >= area.least.y &&
           square.y <= area.most.y;
}

static inline Area area_with(Area area, Square square)
{
    return (Area){{MIN(area.least.x, square.x), MIN(area.least.y, square.y)},
                  {MAX(area.most.x, square.x), MAX(area.most.y, square.y)}};
}

static inline Area area_widened(Area area, int margin)
{
    return (Area){{area.least.x - margin, area.least.y - margin},
                  {area.most.x + margin, area.most.y + margin}};
}

static inline Square area_centre(Area area)
{
    return (Square){(area.least.x + area.most.x) / 2, (area.least.y + area.most.y) / 2};
}

/* Walks an area by y and then x, from `least`, until the square is outside it. */
static inline Square area_next(Area area, Square square)
{
    return square.x < area.most.x ? square_along(square, ACROSS, 1)
                                  : (Square){area.least.x, square.y + 1};
}

/* The tile on any square, however far away, or NO_TILE. */
static inline Tile table_tile(const Table *table, Square square)
{
    int cell = table_cell(table, spot_of(square));
    return cell_is_tile(cell) && area_holds(table->area, square) ? (Tile)(cell - CELL_TILE)
                                                                 : NO_TILE;
}

/* The same, as if the turn had been made. */
static inline Tile table_tile_after(const Table *table, const Turn *turn, Square square)
{
    Tile tile = table_tile(table, square);
    return tile == NO_TILE ? turn_tile_at(turn, square) : tile;
}

/* Lists the gaps on which one of these tiles fits, and counts them. It has no branch, which saves a
 * wrong guess of the processor at most gaps. */
static inline int table_sift_gaps(const Table *table, TileSet tiles, uint8_t usable[MAX_GAPS])
{
    int count = 0;
    for (int i = 0; i < table->gap_count; i++) {
        usable[count] = (uint8_t)i;
        count += (table->fits[i] & tiles) != 0;
    }
    return count;
}

/* Twice as fast as an assignment, since it leaves out the room for more gaps. */
void qwirkle_table_copy(Table *to, const Table *from);

/* The placement must be legal. */
void qwirkle_table_place(Table *table, const Turn *turn);

/* Whether any of these tiles can be placed. */
bool qwirkle_table_takes(const Table *table, TileSet tiles);
