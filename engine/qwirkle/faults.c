/* A verdict as a refusal that names the rule and the squares. */
#include "engine/qwirkle/judge.h"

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

static json_t *say_not_in_line(const Verdict *verdict)
{
    SquareName other = square_name(verdict->other_square);
    return with(about_square("qwirkle.not_in_line", verdict->square), "other",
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

static json_t *say_row_fault(const Turn *turn, const Verdict *verdict)
{
    const Row *row = &verdict->rows.rows[verdict->row];
    if (verdict->fault == FAULT_ROW_TOO_LONG)
        return qwirkle_row_phrase("qwirkle.row_too_long", row,
                                  json_pack("{s:i}", "length", row->length));
    if (verdict->fault == FAULT_ROW_REPEATS)
        return say_repeat(turn, *row, verdict->tile);
    return qwirkle_row_phrase("qwirkle.row_mixed", row,
                              json_pack("{s:o, s:o}", "tile", qwirkle_tile_name(verdict->tile),
                                        "other", qwirkle_tile_name(verdict->other_tile)));
}

static json_t *say_cannot_pass(const Common *common, const Hand *hand)
{
    if (!qwirkle_table_takes(&common->table, hand_set(hand)))
        return phrase("qwirkle.must_swap", NULL);
    return phrase(common->in_bag ? "qwirkle.must_place_or_swap" : "qwirkle.must_place", NULL);
}

static json_t *say_fault(const Common *common, const Hand *hand, const Turn *turn,
                         const Verdict *verdict)
{
    switch (verdict->fault) {
    case FAULT_NOT_HELD:
        return about_tile(hand_set(hand) & tile_bit(verdict->tile) ? "qwirkle.too_few_held"
                                                                   : "qwirkle.not_held",
                          verdict->tile);
    case FAULT_USED_UP:
        return about_tile("qwirkle.used_up", verdict->tile);
    case FAULT_SQUARE_TWICE:
        return about_square("qwirkle.square_twice", verdict->square);
    case FAULT_TAKEN:
        return with(about_square("qwirkle.taken", verdict->square), "tile",
                    qwirkle_tile_name(verdict->tile));
    case FAULT_NOT_IN_LINE:
        return say_not_in_line(verdict);
    case FAULT_HOLE:
        return about_square("qwirkle.hole", verdict->square);
    case FAULT_APART:
        return with(about_square("qwirkle.apart", verdict->square), "count",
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
        return say_row_fault(turn, verdict);
    }
}

bool qwirkle_refuse(const Common *common, const Hand *hand, const Turn *turn,
                    const Verdict *verdict, GError **error)
{
    if (!error)
        return false;
    json_auto_t *said = say_fault(common, hand, turn, verdict);
    return refuse(error, REFUSED_BY_RULES, field_text(said, "say"), "o", json_copy(said));
}
