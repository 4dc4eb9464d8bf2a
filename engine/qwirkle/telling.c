/* What a move does, in phrases. */
#include "engine/qwirkle/people.h"
#include "engine/qwirkle/rows.h"

json_t *qwirkle_placed_phrase(const char *code, Tile tile, Square square)
{
    SquareName name = square_name(square);
    json_t *placed = phrase(code, NULL); /* a page has dozens, and packing doubles their cost */
    json_object_set_new_nocheck(placed, "tile", qwirkle_tile_name(tile));
    json_object_set_new_nocheck(placed, "square", json_string_nocheck(name.text));
    return placed;
}

static json_t *placed_tiles(const Turn *turn)
{
    json_t *tiles = json_array();
    for (int i = 0; i < turn->count; i++)
        json_array_append_new(
            tiles, qwirkle_placed_phrase("qwirkle.tile_on", turn->tiles[i], turn_square(turn, i)));
    return tiles;
}

json_t *qwirkle_name_move(const Move *move, MoveText text)
{
    Turn turn = turn_from_move(move);
    if (turn.kind == TURN_PASS)
        return phrase("qwirkle.move.pass", NULL);
    if (turn.kind == TURN_PLACE)
        return phrase("qwirkle.move.place", "{s:o}", "tiles", placed_tiles(&turn));
    if (text == MOVE_PUBLIC)
        return phrase("qwirkle.move.swap_some", "{s:i}", "count", turn.count);
    return phrase("qwirkle.move.swap", "{s:o}", "tiles",
                  qwirkle_tile_names(turn.tiles, turn.count));
}

static json_t *tell_row(const Row *row)
{
    const char *code = row->length == FULL_ROW ? "qwirkle.step.qwirkle" : "qwirkle.step.row";
    return qwirkle_row_phrase(code, row, json_pack("{s:i}", "count", row_points(row->length)));
}

static bool fits_at_an_end(const Table *table, const Row *row, Tile tile)
{
    Square ends[] = {square_along(row->first, row->axis, -1),
                     square_along(row_last(row), row->axis, 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        int cell = table_cell(table, spot_of(ends[i]));
        if (cell >= CELL_GAP && table->fits[cell - CELL_GAP] & tile_bit(tile))
            return true;
    }
    return false;
}

/* Rows of five that someone else may be able to finish. */
static json_t *find_warnings(const QwirkleView *view, const Turn *turn, const Rows *rows)
{
    json_t *warnings = json_array();
    if (!view_is_on_turn(view) || !rows->count || turn_finishes(&view->common, turn))
        return warnings;
    QwirkleView after = *view;
    qwirkle_table_place(&after.common.table, turn);
    for (int i = 0; i < turn->count; i++)
        qwirkle_hand_take(&after.hand, turn->tiles[i]);
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (row->length != FULL_ROW - 1)
            continue;
        Tile last = tiles_first(qwirkle_row_takes(row));
        int unseen = qwirkle_unseen(&after, last);
        if (unseen && fits_at_an_end(&after.common.table, row, last))
            json_array_append_new(
                warnings, qwirkle_row_phrase("qwirkle.row_of_five", row,
                                             json_pack("{s:o, s:i}", "tile",
                                                       qwirkle_tile_name(last), "count", unseen)));
    }
    return warnings;
}

static json_t *tell_sentence(const Common *common, const Turn *turn, const Rows *rows, int points)
{
    if (turn->kind == TURN_PASS)
        return phrase(common->open_hands ? "qwirkle.told.pass" : "qwirkle.told.forced_pass", NULL);
    if (turn->kind == TURN_SWAP)
        return phrase("qwirkle.told.swap", "{s:i}", "count", turn->count);
    const char *code = "qwirkle.told.place";
    for (int i = 0; i < rows->count; i++)
        if (rows->rows[i].length == FULL_ROW)
            code = "qwirkle.told.qwirkle";
    return phrase(code, "{s:o, s:i}", "tiles", placed_tiles(turn), "count", points);
}

json_t *qwirkle_tell_move(const View *before, const Move *move)
{
    const QwirkleView *view = qwirkle_seen(before);
    Turn turn = turn_from_move(move);
    Rows rows = {0};
    if (turn.kind == TURN_PLACE)
        qwirkle_rows_find(&view->common.table, &turn, &rows);
    int points = qwirkle_rows_points(&rows);
    json_t *steps = json_array();
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(steps, tell_row(&rows.rows[i]));
    if (turn_finishes(&view->common, &turn)) {
        points += FINISH_BONUS;
        json_array_append_new(steps, phrase("qwirkle.step.finish", NULL));
    }
    return json_pack("{s:o, s:i, s:o, s:o}", "sentence",
                     tell_sentence(&view->common, &turn, &rows, points), "points", points, "steps",
                     steps, "warnings", find_warnings(view, &turn, &rows));
}

int qwirkle_count_qwirkles(const View *before, const Move *move)
{
    Turn turn = turn_from_move(move);
    Rows rows = {0};
    if (turn.kind == TURN_PLACE)
        qwirkle_rows_find(&qwirkle_seen(before)->common.table, &turn, &rows);
    int qwirkles = 0;
    for (int i = 0; i < rows.count; i++)
        qwirkles += rows.rows[i].length == FULL_ROW;
    return qwirkles;
}
