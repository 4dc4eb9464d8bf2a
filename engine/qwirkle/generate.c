/* A placement is found from its anchor: the first of its squares that touches a tile. So before the
 * anchor it covers only free squares, and after it any, and no placement is found twice. */
#include "engine/qwirkle/generate.h"

#include "engine/qwirkle/judge.h"

typedef struct {
    const Table *table;
    TurnVisitor visit;
    void *data;
    Square anchor;
    Axis axis;
    /* The tiles laid so far and their steps from the anchor, which is at index FULL_HAND. */
    Tile tiles[2 * FULL_HAND];
    int steps[2 * FULL_HAND];
} Search;

/* The row being built. */
typedef struct {
    TileSet takes;
    int length, side_points;
    int first, end; /* its new tiles, in Search.tiles */
} Growth;

static Spot spot_at(const Search *search, int step)
{
    return spot_of(search->anchor) + (Spot)step * spot_step(search->axis);
}

static bool offer(const Search *search, Growth row)
{
    Turn turn = {TURN_PLACE, (uint8_t)(row.end - row.first)};
    if (turn.count == 1 && search->axis == DOWN)
        return true; /* it was offered as a row across */
    for (int i = 0; i < turn.count; i++) {
        Square square = square_along(search->anchor, search->axis, search->steps[row.first + i]);
        turn.tiles[i] = search->tiles[row.first + i];
        turn.x[i] = (int16_t)square.x;
        turn.y[i] = (int16_t)square.y;
    }
    int points = row.side_points + (row.length > 1 ? row_points(row.length) : 0);
    return search->visit(&turn, points, search->data);
}

/* Offers the row, and all that it can become by growing backward over free squares. */
static bool grow_backward(Search *search, Growth row, TileSet held)
{
    if (!offer(search, row))
        return false;
    int step = search->steps[row.first] - 1;
    if (table_cell(search->table, spot_at(search, step)) != CELL_FREE)
        return true;
    for (TileSet rest = held & row.takes; rest; rest &= rest - 1) {
        Growth longer = row;
        search->steps[--longer.first] = step;
        search->tiles[longer.first] = tiles_first(rest);
        longer.takes &= tile_mates(tiles_first(rest));
        longer.length++;
        if (!grow_backward(search, longer, held))
            return false;
    }
    return true;
}

/* Takes the tiles that lie beyond `step` into the row, and leaves `step` on the next empty square.
 * False if they don't suit it. */
static bool join_tiles(const Search *search, Growth *row, int *step, int way)
{
    for (int cell; cell_is_tile(cell = table_cell(search->table, spot_at(search, *step += way)));) {
        Tile tile = (Tile)(cell - CELL_TILE);
        if (!(row->takes & tile_bit(tile)))
            return false;
        row->takes &= tile_mates(tile);
        row->length++;
    }
    return true;
}

/* Tries each tile on the empty square at `step`, and goes on from there. */
static bool grow_forward(Search *search, Growth row, int step, TileSet held)
{
    TileSet fitting = held & row.takes;
    int cell = table_cell(search->table, spot_at(search, step)), next = step;
    if (!fitting || cell == CELL_DEAD || !join_tiles(search, &row, &next, 1))
        return true;
    if (cell != CELL_FREE) {
        int joins = search->table->gaps[cell - CELL_GAP].joins[!search->axis];
        row.side_points += joins ? row_points(joins + 1) : 0;
        fitting &= search->table->fits[cell - CELL_GAP];
    }
    row.length++;
    search->steps[row.end++] = step;
    for (; fitting; fitting &= fitting - 1) {
        Growth longer = row;
        search->tiles[row.end - 1] = tiles_first(fitting);
        longer.takes &= tile_mates(tiles_first(fitting));
        if (!grow_backward(search, longer, held) || !grow_forward(search, longer, next, held))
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

bool qwirkle_each_placement(const Table *table, TileSet held, TurnVisitor visit, void *data)
{
    if (held && !table->tile_count)
        return each_opening((Turn){TURN_PLACE}, held, qwirkle_longest_row(held), visit, data);
    Search search = {table, visit, data};
    for (int i = 0; i < table->gap_count; i++) {
        if (!(table->fits[i] & held))
            continue;
        search.anchor = (Square){table->gaps[i].x, table->gaps[i].y};
        for (search.axis = ACROSS; search.axis < AXES; search.axis++) {
            Growth row = {EVERY_TILE, .first = FULL_HAND, .end = FULL_HAND};
            join_tiles(&search, &row, &(int){0}, -1);
            if (!grow_forward(&search, row, 0, held))
                return false;
        }
    }
    return true;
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
