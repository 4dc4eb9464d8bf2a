/* The position in phrases, and how to answer. */
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/people.h"
#include "engine/qwirkle/vocabulary.h"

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
    return json_pack("{s:o, s:o, s:[], s:o, s:o}", "hand", describe_hand(&view->hand), "notes",
                     describe_notes(view), "items", "examples", describe_examples(view), "legend",
                     phrase("qwirkle.legend", NULL));
}
