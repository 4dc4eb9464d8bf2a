/* Moves and positions in phrases. */

#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/presentation.h"
#include "engine/qwirkle/rows.h"
#include "engine/qwirkle/vocabulary.h"

/* What a move does, in phrases. */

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

json_t *qwirkle_describe_move(const View *before, const Move *move)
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

/* The position in phrases, and how to answer. */

/* From this many turns before the game would stall, the players are told. */
enum { IDLE_NOTICE = 8 };

static json_t *describe_hand(const Hand *hand)
{
    json_t *tiles = json_array();
    for (int i = 0; i < hand->count; i++)
        json_array_append_new(tiles, json_pack("{s:s, s:o}", "label", (char[]){(char)('1' + i), 0},
                                               "name", qwirkle_tile_name(hand->tiles[i])));
    return tiles;
}

static void add_note(json_t *notes, const char *code, int count)
{
    json_array_append_new(notes, phrase(code, "{s:i}", "count", count));
}

static int idle_turns_left(const Common *common)
{
    return IDLE_TURNS_A_SEAT * common->seats - common->idle_turns;
}

static void note_ending(const Common *common, json_t *notes)
{
    if (common->finisher)
        add_note(notes, "qwirkle.note.finished", FINISH_BONUS);
    else if (!idle_turns_left(common))
        add_note(notes, "qwirkle.note.stalled", common->idle_turns);
    else if (!qwirkle_table_takes(&common->table, EVERY_TILE & ~common->table.used_up))
        add_note(notes, "qwirkle.note.blocked", 0);
}

static void note_play(const QwirkleView *view, json_t *notes)
{
    const Common *common = &view->common;
    TileSet held = hand_set(&view->hand);
    add_note(notes, common->in_bag ? "qwirkle.note.bag" : "qwirkle.note.bag_empty", common->in_bag);
    if (idle_turns_left(common) <= IDLE_NOTICE)
        add_note(notes, "qwirkle.note.stalling", idle_turns_left(common));
    if (!view_is_on_turn(view))
        return;
    if (!common->table.tile_count)
        add_note(notes, "qwirkle.note.opening", qwirkle_longest_row(held));
    else if (!qwirkle_table_takes(&common->table, held))
        add_note(notes, common->in_bag ? "qwirkle.note.must_swap" : "qwirkle.note.must_pass", 0);
}

static json_t *describe_notes(const QwirkleView *view)
{
    json_t *notes = json_array();
    if (view->common.open_hands)
        return notes;
    if (view->common.on_turn)
        note_play(view, notes);
    else
        note_ending(&view->common, notes);
    return notes;
}

/* Its parts in the order that they are typed. Those left zero are left out. */
typedef struct {
    const Tile *named;
    Meaning before;
    const char *middle;
    Meaning after;
} Example;

static void add_example(json_t *examples, Example example, json_t *means)
{
    g_auto(GStrv) texts = g_new0(char *, LANGUAGES + 1);
    for (Language language = 0; language < LANGUAGES; language++) {
        GString *out = g_string_sized_new(31);
        if (example.named)
            qwirkle_type_tile(*example.named, language, out);
        qwirkle_type_word(example.before, language, out);
        g_string_append_c(g_string_append(g_string_append_c(out, ' '), example.middle), ' ');
        qwirkle_type_word(example.after, language, out);
        texts[language] = g_strstrip(g_string_free(out, false));
    }
    json_array_append_new(examples, json_pack("{s:o, s:o}", "typed",
                                              phrase_in_languages((const char *const *)texts),
                                              "means", means));
}

/* Under the lowest tile, where the squares to the right are empty too. */
static Square example_square(const Table *table)
{
    Square square = {table->area.least.x, table->area.most.y};
    while (table->tile_count && table_tile(table, square) == NO_TILE)
        square.x++;
    return square_along(square, DOWN, table->tile_count > 0);
}

static void add_numbered_examples(const QwirkleView *view, Square square, json_t *examples)
{
    SquareName first = square_name(square), second = square_name(square_along(square, ACROSS, 1));
    if (view->hand.count == 1) {
        g_autofree char *single = g_strconcat("1 ", first.text, NULL);
        add_example(examples, (Example){.middle = single},
                    phrase("qwirkle.example.one", "{s:s}", "square", first.text));
        return;
    }
    g_autofree char *pairs = g_strconcat("1 ", first.text, ", 2 ", second.text, NULL);
    g_autofree char *row = g_strconcat("2 1 ", first.text, NULL);
    add_example(
        examples, (Example){.middle = pairs},
        phrase("qwirkle.example.two", "{s:s, s:s}", "square", first.text, "other", second.text));
    add_example(examples, (Example){.middle = row, .after = {WORD_DIRECTION, GO_RIGHT}},
                phrase("qwirkle.example.row", "{s:s}", "square", first.text));
}

static void add_opening_example(const Hand *hand, json_t *examples)
{
    int length = qwirkle_longest_row(hand_set(hand));
    g_autofree char *numbers = g_strndup("1 4 2 6 3 5", 2 * length - 1);
    add_example(examples, (Example){.middle = numbers},
                phrase("qwirkle.example.opening", "{s:i}", "count", length));
}

static void add_placing_examples(const QwirkleView *view, json_t *examples)
{
    Square square = example_square(&view->common.table);
    SquareName name = square_name(square);
    if (view->hand.count)
        add_numbered_examples(view, square, examples);
    add_example(examples, (Example){&view->hand.tiles[0], .middle = name.text},
                qwirkle_placed_phrase("qwirkle.example.named", view->hand.tiles[0], square));
}

static json_t *describe_examples(const QwirkleView *view)
{
    const Common *common = &view->common;
    json_t *examples = json_array();
    if (!view_is_on_turn(view))
        return examples;
    if (!common->table.tile_count && !common->open_hands) {
        add_opening_example(&view->hand, examples);
        return examples;
    }
    add_placing_examples(view, examples);
    int swapped = MIN(2, MIN(common->in_bag, view->hand.count));
    if (swapped)
        add_example(examples, (Example){NULL, {WORD_SWAP}, swapped == 1 ? "1" : "1 2"},
                    phrase("qwirkle.example.swap", "{s:i}", "count", swapped));
    if (common->open_hands || qwirkle_must_pass(common, &view->hand))
        add_example(examples, (Example){NULL, {WORD_PASS}, ""},
                    phrase("qwirkle.example.pass", NULL));
    return examples;
}

json_t *qwirkle_describe(const View *any)
{
    const QwirkleView *view = qwirkle_seen(any);
    return json_pack("{s:o, s:o, s:[], s:o, s:o, s:o*}", "hand", describe_hand(&view->hand),
                     "notes", describe_notes(view), "items", "examples", describe_examples(view),
                     "legend", phrase("qwirkle.legend", NULL), "gauge",
                     view->common.open_hands
                         ? NULL
                         : phrase("qwirkle.gauge.bag", "{s:i}", "count", view->common.in_bag));
}
