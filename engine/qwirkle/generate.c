/* A placement is found from its anchor: the first of its squares that touches a tile. So before the
 * anchor it covers only free squares, and after it any, and no placement is found twice. */
#include "engine/qwirkle/generate.h"

#include "engine/qwirkle/judge.h"

typedef struct {
    const Table *table;
    TileSet held;
    TurnVisitor visit;
    void *data;
    Square anchor;
    Axis axis;
    Spot origin, stride;
    /* The tiles laid so far and their steps from the anchor, which is at index FULL_HAND. */
    Tile tiles[2 * FULL_HAND];
    int steps[2 * FULL_HAND];
} Search;

/* The row being built. It is small enough to be passed in registers. */
typedef struct {
    TileSet takes;
    int16_t length, side_points;
    int16_t first, end; /* its new tiles, in Search.tiles */
} Growth;

static inline int cell_at(const Search *search, int step)
{
    return table_cell(search->table, search->origin + (Spot)step * search->stride);
}

static bool visit_row(const Search *search, int first, int end, int points)
{
    Turn turn = {TURN_PLACE, (uint8_t)(end - first)};
    for (int i = 0; i < turn.count; i++) {
        Square square = square_along(search->anchor, search->axis, search->steps[first + i]);
        turn.tiles[i] = search->tiles[first + i];
        turn.x[i] = (int16_t)square.x;
        turn.y[i] = (int16_t)square.y;
    }
    return search->visit(&turn, points, search->data);
}

static inline bool offer(const Search *search, Growth row)
{
    return visit_row(search, row.first, row.end, row.side_points + row_points(row.length));
}

/* Offers all that the row can become by growing backward over free squares. */
static bool grow_backward(Search *search, Growth row)
{
    int step = search->steps[row.first] - 1;
    if (cell_at(search, step) != CELL_FREE)
        return true;
    row.length++;
    search->steps[--row.first] = step;
    for (TileSet rest = search->held & row.takes; rest; rest &= rest - 1) {
        Growth longer = row;
        search->tiles[row.first] = tiles_first(rest);
        longer.takes &= tile_mates(tiles_first(rest));
        if (!offer(search, longer) ||
            (search->held & longer.takes && !grow_backward(search, longer)))
            return false;
    }
    return true;
}

/* Takes the tiles that lie beyond `step` into the row, and leaves `step` on the next empty square.
 * False if they don't suit it. */
static inline bool join_tiles(const Search *search, Growth *row, int *step, int way)
{
    for (int cell; cell_is_tile(cell = cell_at(search, *step += way)); row->length++) {
        Tile tile = (Tile)(cell - CELL_TILE);
        if (!(row->takes & tile_bit(tile)))
            return false;
        row->takes &= tile_mates(tile);
    }
    return true;
}

/* Tries each tile on the empty square at `step`, and goes on from there. */
static bool grow_forward(Search *search, Growth row, int step)
{
    TileSet fitting = search->held & row.takes;
    int cell = cell_at(search, step), next = step;
    if (cell >= CELL_GAP) {
        row.side_points += joined_points(search->table->gaps[cell - CELL_GAP].joins[!search->axis]);
        fitting &= search->table->fits[cell - CELL_GAP];
    }
    if (!fitting || cell == CELL_DEAD || !join_tiles(search, &row, &next, 1))
        return true;
    row.length++;
    search->steps[row.end++] = step;
    for (; fitting; fitting &= fitting - 1) {
        Growth longer = row;
        search->tiles[row.end - 1] = tiles_first(fitting);
        longer.takes &= tile_mates(tiles_first(fitting));
        if (step && !offer(search, longer)) /* a tile alone has been offered already */
            return false;
        if (search->held & longer.takes &&
            (!grow_backward(search, longer) || !grow_forward(search, longer, next)))
            return false;
    }
    return true;
}

/* Offers each tile alone on the gap, and then the rows that start there. `paired` are the held
 * tiles that have a mate in the hand. */
static bool search_gap(Search *search, Gap gap, TileSet fitting, TileSet paired)
{
    int points = joined_points(gap.joins[ACROSS]) + joined_points(gap.joins[DOWN]);
    search->anchor = (Square){gap.x, gap.y};
    search->origin = spot_of(search->anchor);
    search->steps[FULL_HAND] = 0;
    for (TileSet rest = fitting; rest; rest &= rest - 1) {
        search->tiles[FULL_HAND] = tiles_first(rest);
        if (!visit_row(search, FULL_HAND, FULL_HAND + 1, points))
            return false;
    }
    for (Axis axis = ACROSS; fitting & paired && axis < AXES; axis++) {
        Growth row = {EVERY_TILE, .first = FULL_HAND, .end = FULL_HAND};
        search->axis = axis;
        search->stride = spot_step(axis);
        join_tiles(search, &row, &(int){0}, -1);
        if (!grow_forward(search, row, 0))
            return false;
    }
    return true;
}

static bool each_opening(Turn turn, TileSet rest, int length, TurnVisitor visit, void *data)
{
    if (turn.count == length)
        return visit(&turn, row_points(length), data);
    int at = turn.count++;
    turn.x[at] = (int16_t)at;
    for (TileSet untried = rest; untried; untried &= untried - 1) {
        turn.tiles[at] = tiles_first(untried);
        if (!each_opening(turn, rest & tile_mates(turn.tiles[at]), length, visit, data))
            return false;
    }
    return true;
}

static bool search_table(Search *search)
{
    const Table *table = search->table;
    TileSet held = search->held, paired = 0;
    if (held && !table->tile_count)
        return each_opening((Turn){TURN_PLACE}, held, qwirkle_longest_row(held), search->visit,
                            search->data);
    for (TileSet rest = held; rest; rest &= rest - 1)
        paired |= tile_mates(tiles_first(rest));

    uint8_t usable[MAX_GAPS];
    int count = table_sift_gaps(table, held, usable);
    for (int i = 0; i < count; i++)
        if (!search_gap(search, table->gaps[usable[i]], table->fits[usable[i]] & held, paired))
            return false;
    return true;
}

bool qwirkle_each_placement(const Table *table, TileSet held, TurnVisitor visit, void *data)
{
    return search_table(&(Search){table, held, visit, data});
}

/* Adds each tile from `first` on. Of equal tiles only the first may start a choice. */
static bool each_swap(const Hand *hand, Turn turn, int first, int most, TurnVisitor visit,
                      void *data)
{
    int at = turn.count++;
    for (int i = first; at < most && i < hand->count; i++) {
        if (i > first && hand->tiles[i] == hand->tiles[i - 1])
            continue;
        turn.tiles[at] = hand->tiles[i];
        if (!visit(&turn, 0, data) || !each_swap(hand, turn, i + 1, most, visit, data))
            return false;
    }
    return true;
}

bool qwirkle_each_turn(const Common *common, const Hand *hand, TurnVisitor visit, void *data)
{
    if (qwirkle_must_pass(common, hand))
        return visit(&(Turn){TURN_PASS}, 0, data);
    int most_swapped = common->table.tile_count ? common->in_bag : 0;
    return qwirkle_each_placement(&common->table, hand_set(hand), visit, data) &&
           each_swap(hand, (Turn){TURN_SWAP}, 0, most_swapped, visit, data);
}
