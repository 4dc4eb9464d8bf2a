#include "engine/qwirkle/judge.h"

static Fault judge_supply(const Common *common, const Hand *hand, const Turn *turn,
                          Legality *legality)
{
    Hand rest = *hand;
    for (int i = 0; i < turn->count; i++) {
        legality->tile = turn->tiles[i];
        if (common->table.used_up & tile_bit(legality->tile) && common->open_hands)
            return FAULT_USED_UP;
        if (!common->open_hands && !qwirkle_hand_take(&rest, legality->tile))
            return FAULT_NOT_HELD;
    }
    return FAULT_NONE;
}

static Fault judge_squares(const Table *table, const Turn *turn, Legality *legality)
{
    for (int i = 0; i < turn->count; i++) {
        legality->square = turn_square(turn, i);
        legality->tile = table_tile(table, legality->square);
        if (legality->tile != NO_TILE)
            return FAULT_TAKEN;
        for (int before = 0; before < i; before++) {
            legality->other_square = turn_square(turn, before);
            int shared = (turn->x[before] == turn->x[i]) + (turn->y[before] == turn->y[i]);
            if (shared != 1)
                return shared ? FAULT_SQUARE_TWICE : FAULT_NOT_IN_LINE;
        }
    }
    return FAULT_NONE;
}

static Fault judge_holes(const Table *table, const Turn *turn, Legality *legality)
{
    Area line = {turn_square(turn, 0), turn_square(turn, turn->count - 1)};
    for (Square square = line.least; area_holds(line, square); square = area_next(line, square)) {
        legality->square = square;
        if (table_tile_after(table, turn, square) == NO_TILE)
            return FAULT_HOLE;
    }
    return FAULT_NONE;
}

static Fault judge_contact(const Table *table, const Turn *turn, Legality *legality)
{
    if (!table->tile_count)
        return turn_tile_at(turn, (Square){0}) == NO_TILE ? FAULT_OFF_CENTRE : FAULT_NONE;
    legality->square = turn_square(turn, 0);
    bool touches = legality->rows.count > 1 || legality->rows.rows[0].length > turn->count;
    return touches ? FAULT_NONE : FAULT_APART;
}

static Fault judge_row(const Row *row, Legality *legality)
{
    if (row->length > FULL_ROW)
        return FAULT_ROW_TOO_LONG;
    TileSet earlier = 0;
    for (int i = 0; i < row->length; i++) {
        Tile tile = legality->tile = row->tiles[i];
        TileSet clashing = earlier & ~tile_mates(tile);
        if (clashing & tile_bit(tile))
            return FAULT_ROW_REPEATS;
        if (clashing) {
            legality->other_tile = tiles_first(clashing);
            return FAULT_ROW_MIXED;
        }
        earlier |= tile_bit(tile);
    }
    return FAULT_NONE;
}

static Fault judge_placement(const Common *common, const Hand *hand, const Turn *turn,
                             Legality *legality)
{
    const Table *table = &common->table;
    Fault fault = judge_supply(common, hand, turn, legality);
    fault = fault ? fault : judge_squares(table, turn, legality);
    fault = fault ? fault : judge_holes(table, turn, legality);
    if (fault)
        return fault;
    qwirkle_rows_find(table, turn, &legality->rows);
    fault = judge_contact(table, turn, legality);
    for (int i = 0; !fault && i < legality->rows.count; i++) {
        legality->row = i;
        fault = judge_row(&legality->rows.rows[i], legality);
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

static Fault find_fault(const Common *common, const Hand *hand, const Turn *turn,
                        Legality *legality)
{
    if (turn->kind == TURN_PLACE)
        return judge_placement(common, hand, turn, legality);
    if (common->open_hands)
        return turn->kind == TURN_SWAP ? FAULT_NO_BAG : FAULT_NONE;
    if (!common->table.tile_count)
        return FAULT_MUST_OPEN;
    if (turn->kind == TURN_PASS)
        return qwirkle_must_pass(common, hand) ? FAULT_NONE : FAULT_CAN_MOVE;
    if (turn->count > common->in_bag)
        return FAULT_BAG_TOO_SMALL;
    return judge_supply(common, hand, turn, legality);
}

bool qwirkle_judge(const Common *common, const Hand *hand, const Turn *turn, Legality *legality)
{
    legality->rows.count = 0;
    legality->fault = find_fault(common, hand, turn, legality);
    return legality->fault == FAULT_NONE;
}

/* A fault as a refusal that names the rule and the squares. */

static json_t *about_tile(const char *code, Tile tile)
{
    return phrase(code, "{s:o}", "tile", qwirkle_tile_name(tile));
}

/* "A red circle", but "an orange star". */
static json_t *any_such_tile(Tile tile)
{
    bool orange = g_str_equal(QWIRKLE_COLOURS[tile_colour(tile)], "orange");
    return about_tile(orange ? "qwirkle.an_orange_tile" : "qwirkle.a_tile", tile);
}

static json_t *about_square(const char *code, Square square)
{
    SquareName name = square_name(square);
    return phrase(code, "{s:s}", "square", name.text);
}

static json_t *about_count(const char *code, int count)
{
    return phrase(code, "{s:i}", "count", count);
}

static json_t *with(json_t *said, const char *hole, json_t *value)
{
    json_object_set_new(said, hole, value);
    return said;
}

static json_t *say_not_in_line(const Legality *legality)
{
    SquareName other = square_name(legality->other_square);
    return with(about_square("qwirkle.not_in_line", legality->square), "other",
                json_string(other.text));
}

static bool is_new(const Turn *turn, const Row *row, int index)
{
    return turn_tile_at(turn, square_along(row->first, row->axis, index)) != NO_TILE;
}

/* "Already has" is only true if one of the two is new. It names the row without its new ends. */
static json_t *say_repeat(const Turn *turn, Row row, Tile tile)
{
    json_t *holes = json_pack("{s:o}", "tile", any_such_tile(tile));
    int placed = 0, lying = 0;
    for (int i = 0; i < row.length; i++) {
        placed += row.tiles[i] == tile && is_new(turn, &row, i);
        lying += row.tiles[i] == tile && !is_new(turn, &row, i);
    }
    if (!placed || !lying)
        return qwirkle_row_phrase("qwirkle.row_repeats", &row, holes);
    while (is_new(turn, &row, row.length - 1))
        row.length--;
    for (; is_new(turn, &row, 0); row.length--)
        row.first = square_along(row.first, row.axis, 1);
    return qwirkle_row_phrase(row.length > 1 ? "qwirkle.row_has_tile" : "qwirkle.square_has_tile",
                              &row, holes);
}

static json_t *say_row_fault(const Turn *turn, const Legality *legality)
{
    const Row *row = &legality->rows.rows[legality->row];
    if (legality->fault == FAULT_ROW_TOO_LONG)
        return qwirkle_row_phrase("qwirkle.row_too_long", row,
                                  json_pack("{s:i}", "length", row->length));
    if (legality->fault == FAULT_ROW_REPEATS)
        return say_repeat(turn, *row, legality->tile);
    return qwirkle_row_phrase("qwirkle.row_mixed", row,
                              json_pack("{s:o, s:o}", "tile", qwirkle_tile_name(legality->tile),
                                        "other", qwirkle_tile_name(legality->other_tile)));
}

static json_t *say_cannot_pass(const Common *common, const Hand *hand)
{
    if (!qwirkle_table_takes(&common->table, hand_set(hand)))
        return phrase("qwirkle.must_swap", NULL);
    return phrase(common->in_bag ? "qwirkle.must_place_or_swap" : "qwirkle.must_place", NULL);
}

static json_t *say_fault(const Common *common, const Hand *hand, const Turn *turn,
                         const Legality *legality)
{
    switch (legality->fault) {
    case FAULT_NOT_HELD:
        return about_tile(hand_set(hand) & tile_bit(legality->tile) ? "qwirkle.too_few_held"
                                                                    : "qwirkle.not_held",
                          legality->tile);
    case FAULT_USED_UP:
        return about_tile("qwirkle.used_up", legality->tile);
    case FAULT_SQUARE_TWICE:
        return about_square("qwirkle.square_twice", legality->square);
    case FAULT_TAKEN:
        return with(about_square("qwirkle.taken", legality->square), "tile",
                    qwirkle_tile_name(legality->tile));
    case FAULT_NOT_IN_LINE:
        return say_not_in_line(legality);
    case FAULT_HOLE:
        return about_square("qwirkle.hole", legality->square);
    case FAULT_APART:
        return with(about_square("qwirkle.apart", legality->square), "count",
                    json_integer(turn->count));
    case FAULT_OFF_CENTRE:
        return about_square("qwirkle.off_centre", (Square){0});
    case FAULT_SHORT_OPENING:
        return about_count("qwirkle.short_opening", qwirkle_longest_row(hand_set(hand)));
    case FAULT_MUST_OPEN:
        return about_count("qwirkle.must_open", qwirkle_longest_row(hand_set(hand)));
    case FAULT_NO_BAG:
        return phrase("qwirkle.no_bag", NULL);
    case FAULT_BAG_TOO_SMALL:
        return about_count(common->in_bag ? "qwirkle.bag_too_small" : "qwirkle.bag_empty",
                           common->in_bag);
    case FAULT_CAN_MOVE:
        return say_cannot_pass(common, hand);
    default:
        return say_row_fault(turn, legality);
    }
}

bool qwirkle_refuse(const Common *common, const Hand *hand, const Turn *turn,
                    const Legality *legality, GError **error)
{
    if (!error)
        return false;
    json_auto_t *said = say_fault(common, hand, turn, legality);
    return refuse(error, REFUSED_BY_RULES, field_text(said, "say"), "o", json_copy(said));
}
