#include "engine/qwirkle/judge.h"

static Fault judge_supply(const Common *common, const Hand *hand, const Turn *turn,
                          Verdict *verdict)
{
    Hand rest = *hand;
    for (int i = 0; i < turn->count; i++) {
        verdict->tile = turn->tiles[i];
        if (common->table.used_up & tile_bit(verdict->tile) && common->open_hands)
            return FAULT_USED_UP;
        if (!common->open_hands && !qwirkle_hand_take(&rest, verdict->tile))
            return FAULT_NOT_HELD;
    }
    return FAULT_NONE;
}

static Fault judge_squares(const Table *table, const Turn *turn, Verdict *verdict)
{
    for (int i = 0; i < turn->count; i++) {
        verdict->square = turn_square(turn, i);
        verdict->tile = table_tile(table, verdict->square);
        if (verdict->tile != NO_TILE)
            return FAULT_TAKEN;
        for (int before = 0; before < i; before++) {
            verdict->other_square = turn_square(turn, before);
            int shared = (turn->x[before] == turn->x[i]) + (turn->y[before] == turn->y[i]);
            if (shared != 1)
                return shared ? FAULT_SQUARE_TWICE : FAULT_NOT_IN_LINE;
        }
    }
    return FAULT_NONE;
}

static Fault judge_holes(const Table *table, const Turn *turn, Verdict *verdict)
{
    Area line = {turn_square(turn, 0), turn_square(turn, turn->count - 1)};
    for (Square square = line.least; area_holds(line, square); square = area_next(line, square)) {
        verdict->square = square;
        if (table_tile_after(table, turn, square) == NO_TILE)
            return FAULT_HOLE;
    }
    return FAULT_NONE;
}

static Fault judge_contact(const Table *table, const Turn *turn, Verdict *verdict)
{
    if (!table->tile_count)
        return turn_tile_at(turn, (Square){0}) == NO_TILE ? FAULT_OFF_CENTRE : FAULT_NONE;
    verdict->square = turn_square(turn, 0);
    bool touches = verdict->rows.count > 1 || verdict->rows.rows[0].length > turn->count;
    return touches ? FAULT_NONE : FAULT_APART;
}

static Fault judge_row(const Row *row, Verdict *verdict)
{
    if (row->length > FULL_ROW)
        return FAULT_ROW_TOO_LONG;
    TileSet earlier = 0;
    for (int i = 0; i < row->length; i++) {
        Tile tile = verdict->tile = row->tiles[i];
        TileSet clashing = earlier & ~tile_mates(tile);
        if (clashing & tile_bit(tile))
            return FAULT_ROW_REPEATS;
        if (clashing) {
            verdict->other_tile = tiles_first(clashing);
            return FAULT_ROW_MIXED;
        }
        earlier |= tile_bit(tile);
    }
    return FAULT_NONE;
}

static Fault judge_placement(const Common *common, const Hand *hand, const Turn *turn,
                             Verdict *verdict)
{
    const Table *table = &common->table;
    Fault fault = judge_supply(common, hand, turn, verdict);
    fault = fault ? fault : judge_squares(table, turn, verdict);
    fault = fault ? fault : judge_holes(table, turn, verdict);
    if (fault)
        return fault;
    qwirkle_rows_find(table, turn, &verdict->rows);
    fault = judge_contact(table, turn, verdict);
    for (int i = 0; !fault && i < verdict->rows.count; i++) {
        verdict->row = i;
        fault = judge_row(&verdict->rows.rows[i], verdict);
    }
    if (!fault && !table->tile_count && turn->count < qwirkle_longest_row(hand_set(hand)))
        return FAULT_SHORT_OPENING;
    return fault;
}

bool qwirkle_must_pass(const Common *common, const Hand *hand)
{
    return !common->open_hands && !common->in_bag &&
           !qwirkle_table_takes(&common->table, hand_set(hand));
}

static Fault find_fault(const Common *common, const Hand *hand, const Turn *turn, Verdict *verdict)
{
    if (turn->kind == TURN_PLACE)
        return judge_placement(common, hand, turn, verdict);
    if (common->open_hands)
        return turn->kind == TURN_SWAP ? FAULT_NO_BAG : FAULT_NONE;
    if (!common->table.tile_count)
        return FAULT_MUST_OPEN;
    if (turn->kind == TURN_PASS)
        return qwirkle_must_pass(common, hand) ? FAULT_NONE : FAULT_CAN_MOVE;
    if (turn->count > common->in_bag)
        return FAULT_BAG_TOO_SMALL;
    return judge_supply(common, hand, turn, verdict);
}

bool qwirkle_judge(const Common *common, const Hand *hand, const Turn *turn, Verdict *verdict)
{
    verdict->rows.count = 0;
    verdict->fault = find_fault(common, hand, turn, verdict);
    return verdict->fault == FAULT_NONE;
}
