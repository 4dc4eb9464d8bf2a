/* The placement with the most points. Like the walk in generate.c it grows rows from anchors, but
 * it takes one family at a time and only counts free squares, since any tile of the family will do
 * there. Its time goes to the processor's wrong guesses, so it sifts without branches. */
#include "engine/qwirkle/generate.h"

#include "engine/qwirkle/rows.h"

/* Where the toolchain can, the loader picks a copy that has instructions for counting bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define ALSO_FOR_NEWER_PROCESSORS                                                                  \
    __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define ALSO_FOR_NEWER_PROCESSORS
#endif

/* A row, from its anchor on. */
typedef struct {
    TileSet takes; /* the family but for the tiles on the table and those chosen for gaps */
    int length;    /* with the free squares */
    int unnamed;   /* free squares, whose tiles are chosen last */
    int end;       /* steps from the anchor to the next empty square */
    int side_points;
} Growth;

typedef struct {
    const Gap *anchor;
    Axis axis;
    Growth row;
    int behind;           /* free squares covered before the anchor */
    Tile named[FULL_ROW]; /* by step, for gaps */
} Plan;

typedef struct {
    const Table *table;
    TileSet held;
    Spot origin, stride;
    int room_behind;
    Plan plan, best;
    int points;
} Hunt;

static inline int cell_at(const Hunt *hunt, int step)
{
    return table_cell(hunt->table, hunt->origin + (Spot)step * hunt->stride);
}

static inline void offer(Hunt *hunt, Growth row, int spare)
{
    int behind = MIN(spare, hunt->room_behind);
    int points = row.side_points + joined_points(row.length + behind - 1);
    if (points > hunt->points) {
        hunt->points = points;
        hunt->best = hunt->plan;
        hunt->best.row = row;
        hunt->best.behind = behind;
    }
}

static void fill_gap(Hunt *hunt, Growth row, int index);

/* Offers the row, and goes on over free squares up to the next gap. */
static inline void grow(Hunt *hunt, Growth row)
{
    int spare = tiles_count(hunt->held & row.takes) - row.unnamed;
    if (spare < 0)
        return;
    for (; spare && cell_at(hunt, row.end) == CELL_FREE; spare--, row.end++) {
        row.unnamed++;
        row.length++;
    }
    offer(hunt, row, spare);
    int cell = cell_at(hunt, row.end);
    if (spare && cell >= CELL_GAP && hunt->table->fits[cell - CELL_GAP] & row.takes & hunt->held)
        fill_gap(hunt, row, cell - CELL_GAP);
}

static inline void try_tiles(Hunt *hunt, Growth row, int step, TileSet fitting)
{
    TileSet takes = row.takes;
    for (; fitting; fitting &= fitting - 1) {
        hunt->plan.named[step] = tiles_first(fitting);
        row.takes = takes ^ tile_bit(tiles_first(fitting));
        grow(hunt, row);
    }
}

static void fill_gap(Hunt *hunt, Growth row, int index)
{
    int step = row.end;
    for (int cell; cell_is_tile(cell = cell_at(hunt, ++row.end)); row.length++) {
        if (!(row.takes & tile_bit((Tile)(cell - CELL_TILE))))
            return;
        row.takes ^= tile_bit((Tile)(cell - CELL_TILE));
    }
    row.length++;
    row.side_points += joined_points(hunt->table->gaps[index].joins[!hunt->plan.axis]);
    try_tiles(hunt, row, step, hunt->table->fits[index] & row.takes & hunt->held);
}

/* Where a row of two or more held tiles of one family may have its anchor. */
typedef struct {
    uint8_t index, axis, family;
    uint8_t most; /* it makes no more points than this */
} Start;

static void start_row(Hunt *hunt, Start start)
{
    const Gap *gap = hunt->plan.anchor = &hunt->table->gaps[start.index];
    Axis axis = hunt->plan.axis = start.axis;
    hunt->origin = spot_of((Square){gap->x, gap->y});
    hunt->stride = spot_step(axis);
    int room = 0;
#pragma GCC unroll 5
    for (int step = 1 - FULL_ROW; step < 0; step++)
        room = (room + 1) & -(cell_at(hunt, step) == CELL_FREE);
    hunt->room_behind = room;
    Growth row = {hunt->table->takes[start.index][axis] & tile_family(start.family),
                  gap->joins[axis] + 1, 0, gap->ahead[axis] + 1, joined_points(gap->joins[!axis])};
    try_tiles(hunt, row, 0, hunt->table->fits[start.index] & row.takes & hunt->held);
}

/* Whether a row with `spare` more of these tiles to place may get to fill a second gap. It looks
 * two squares ahead, and beyond that assumes so. */
static inline bool may_reach_gap(const Table *table, Start start, TileSet held, int spare)
{
    const Gap *gap = &table->gaps[start.index];
    Spot stride = spot_step(start.axis);
    Spot next = spot_of((Square){gap->x, gap->y}) + stride * (gap->ahead[start.axis] + 1U);
    bool passes_it = (table_cell(table, next) == CELL_FREE) & (spare > 1);
    int cell = table_cell(table, next + stride * passes_it);
    bool fills = (cell >= CELL_GAP) & ((table->fits[MAX(cell - CELL_GAP, 0)] & held) != 0);
    return fills | ((cell == CELL_FREE) & (spare > 2));
}

/* Most rows make only one row beside their own. For the rest there is no cheap bound. */
static inline uint8_t most_points(const Table *table, Start start, TileSet held)
{
    const uint8_t *joins = table->gaps[start.index].joins;
    held &= table->takes[start.index][start.axis] & tile_family(start.family);
    int spare = tiles_count(held) - 1;
    int points = joined_points(joins[!start.axis]) + joined_points(joins[start.axis] + spare);
    return (uint8_t)(points | UINT8_MAX * may_reach_gap(table, start, held, spare));
}

static inline bool has_two(TileSet tiles)
{
    return tiles & (tiles - 1);
}

/* Returns the end of those that it added. */
static Start *add_starts(const Hunt *hunt, uint8_t family, const uint8_t *usable, int count,
                         Start *end)
{
    const Table *table = hunt->table;
    TileSet held = hunt->held & tile_family(family);
    for (int i = 0; i < count; i++) {
        TileSet across = table->takes[usable[i]][ACROSS] & held,
                down = table->takes[usable[i]][DOWN] & held;
        bool fits = across & down;
        *end = (Start){usable[i], ACROSS, family};
        end += fits & has_two(across);
        *end = (Start){usable[i], DOWN, family};
        end += fits & has_two(down);
    }
    return end;
}

static void hunt_from(Hunt *hunt, Start *starts, const Start *end)
{
    Start *kept = starts;
    for (const Start *next = starts; next < end; next++) {
        Start start = *next;
        start.most = most_points(hunt->table, start, hunt->held);
        *kept = start;
        kept += start.most > hunt->points;
    }
    for (const Start *start = starts; start < kept; start++)
        if (start->most > hunt->points)
            start_row(hunt, *start);
}

static void hunt_rows(Hunt *hunt, const uint8_t *usable, int count)
{
    uint8_t families[FAMILIES];
    int family_count = 0;
#pragma GCC unroll 12
    for (int family = 0; family < FAMILIES; family++) {
        families[family_count] = (uint8_t)family;
        family_count += has_two(hunt->held & tile_family(family));
    }
    /* Each tile is in two families, so a hand has pairs in no more families than it has tiles. */
    Start starts[FULL_HAND * MAX_GAPS * AXES + 1], *end = starts;
    for (int i = 0; i < family_count; i++)
        end = add_starts(hunt, families[i], usable, count, end);
    hunt_from(hunt, starts, end);
}

static void hunt_single(Hunt *hunt, const uint8_t *usable, int count)
{
    int most = 0; /* points, then the gap's index */
    for (int i = 0; i < count; i++) {
        const uint8_t *joins = hunt->table->gaps[usable[i]].joins;
        int points = joined_points(joins[ACROSS]) + joined_points(joins[DOWN]);
        most = MAX(most, points << 8 | usable[i]);
    }
    int index = most & 0xff;
    hunt->points = most >> 8;
    hunt->best = (Plan){&hunt->table->gaps[index], .row.end = 1,
                        .named = {tiles_first(hunt->table->fits[index] & hunt->held)}};
}

static Turn carry_out(const Table *table, const Plan *plan, TileSet held)
{
    Turn turn = {TURN_PLACE};
    TileSet spare = held & plan->row.takes;
    for (int step = -plan->behind; step < plan->row.end; step++) {
        Square square = square_along((Square){plan->anchor->x, plan->anchor->y}, plan->axis, step);
        int cell = table_cell(table, spot_of(square));
        if (cell_is_tile(cell))
            continue;
        Tile tile = cell == CELL_FREE ? tiles_first(spare) : plan->named[step];
        spare &= ~tile_bit(tile);
        turn.x[turn.count] = (int16_t)square.x;
        turn.y[turn.count] = (int16_t)square.y;
        turn.tiles[turn.count++] = tile;
    }
    return turn;
}

static bool take_first(const Turn *turn, int points, void *first)
{
    *(Turn *)first = *turn;
    return false;
}

ALSO_FOR_NEWER_PROCESSORS int qwirkle_best_placement(const Table *table, TileSet held, Turn *best)
{
    if (!table->tile_count)
        return qwirkle_each_placement(table, held, take_first, best) ? 0 : row_points(best->count);
    uint8_t usable[MAX_GAPS];
    int count = table_sift_gaps(table, held, usable);
    if (!count)
        return 0;
    Hunt hunt = {table, held};
    hunt_single(&hunt, usable, count);
    hunt_rows(&hunt, usable, count);
    *best = carry_out(table, &hunt.best, held);
    return hunt.points;
}
