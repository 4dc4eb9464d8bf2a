#include "engine/kwantum/motion.h"

#include "engine/kwantum/art.h"
#include "engine/kwantum/draft.h"
#include "engine/kwantum/effects.h"
#include "engine/kwantum/field.h"
#include "engine/kwantum/names.h"
#include "engine/kwantum/text.h"

static int field_number(const Rules *rules, int piece)
{
    return has_two_fields(rules) && is_purple(piece);
}

static json_t *list_pick(const KwantumView *view, int piece, const char *code)
{
    const Rules *rules = &view->game.rules;
    const Table *table = &view->game.table;
    g_auto(Draft) draft;
    kwantum_read_draft(view, code, &draft);
    json_t *squares = json_array();
    for (guint i = 0; i < draft.taps->len; i++) {
        const Tap *tap = draft_tap(&draft, i);
        if (tap->kind == TAP_SQUARE &&
            piece_at(table, table->laid & field_of(rules, piece), tap->square) == NO_PIECE)
            json_array_append_new(squares, json_pack("[i, i, s, s]", tap->square.x, tap->square.y,
                                                     square_name(tap->square).text, tap->draft));
    }
    return json_pack("[s, i, o]", code, field_number(rules, piece), squares);
}

json_t *kwantum_look_ahead(const View *any, const char *text)
{
    const KwantumView *view = kwantum_view(any);
    g_auto(Draft) draft;
    kwantum_read_draft(view, text, &draft);
    if (draft.complete || !draft.openers)
        return NULL;
    json_t *picks = json_object();
    for (EACH_PIECE(piece, draft.openers)) {
        PieceCode code = kwantum_piece_code(piece, LANGUAGE_EN);
        json_object_set_new(picks, code.text, list_pick(view, piece, code.text));
    }
    bool holds_one = draft.piece != NO_PIECE && draft.last.kind == TAP_PIECE;
    PieceCode held = kwantum_piece_code(holds_one ? draft.piece : 0, LANGUAGE_EN);
    return json_pack("{s:s, s:s?, s:[], s:{s:o}}", "from", "", "held", holds_one ? held.text : NULL,
                     "placed", "picks", "", picks);
}

/* A move's film: the table before it, the move as made, and a frame for each effect. */

typedef struct {
    const Rules *rules;
    Canvas *canvas;
    json_t *frames;
} Filming;

typedef struct {
    Tie tie;
    int colour;
    Square apart;
} TieLook;

static void draw_tie(Canvas *canvas, const void *subject)
{
    const TieLook *look = subject;
    Point half = {look->apart.x * SQUARE_WIDTH / 2.0F, look->apart.y * SQUARE_WIDTH / 2.0F};
    kwantum_draw_tie(canvas, look->tie, look->colour, (Point){-half.x, -half.y}, half);
}

static void pose_tie(const Filming *filming, const Table *table, const Pair *pair, json_t *poses)
{
    Square from = table->at[pair->from], to = table->at[pair->to];
    TieLook look = {pair->tie,
                    side_colour(filming->rules, pair->from, table->facing[pair->from], pair->side),
                    square_minus(to, from)};
    g_autofree char *symbol =
        g_strdup_printf("t%d-%d-%d-%d", look.tie, look.colour, look.apart.x, look.apart.y);
    canvas_symbol(filming->canvas, symbol, draw_tie, &look);
    g_autofree char *thing = g_strdup_printf("%s-%d-%d", symbol, pair->from, pair->to);
    json_object_set_new(poses, thing,
                        json_pack("[s, i, f, f]", symbol, field_number(filming->rules, pair->from),
                                  (from.x + to.x) / 2.0, (from.y + to.y) / 2.0));
}

static json_t *add_frame(const Filming *filming, const Table *table)
{
    json_t *poses = json_object();
    for (EACH_PIECE(piece, table->laid)) {
        Look look = {filming->rules, piece, table->facing[piece], holds(table->black, piece)};
        int symbol = kwantum_piece_symbol(filming->canvas, look);
        json_object_set_new(poses, kwantum_piece_code(piece, LANGUAGE_EN).text,
                            json_pack("[s, i, i, i, i, i]",
                                      canvas_symbol_name(filming->canvas, symbol),
                                      field_number(filming->rules, piece), table->at[piece].x,
                                      table->at[piece].y, look.facing, look.black));
    }
    Ties ties;
    kwantum_find_ties(filming->rules, table, &ties);
    for (int i = 0; i < ties.pair_count; i++)
        if (ties.pairs[i].tie != TIE_NONE)
            pose_tie(filming, table, &ties.pairs[i], poses);
    json_t *frame = json_pack("{s:o, s:[s]}", "poses", poses, "covers", KWANTUM_MARKS);
    json_array_append_new(filming->frames, frame);
    return frame;
}

static void film_effect(const Effect *effect, void *data)
{
    const Filming *filming = data;
    json_t *frame = add_frame(filming, effect->table);
    if (effect->kind != EFFECT_BOND)
        return;
    Square from = effect->table->at[effect->pair->from], to = effect->table->at[effect->pair->to];
    json_object_set_new(frame, "lights",
                        json_pack("[{s:i, s:[i, i], s:[i, i]}]", "field",
                                  field_number(filming->rules, effect->pair->from), "from", from.x,
                                  from.y, "to", to.x, to.y));
}

json_t *kwantum_film(const View *before, const Scene *scene, Canvas *canvas)
{
    const Kwantum *game = &kwantum_view(before)->game;
    Filming filming = {&game->rules, canvas, json_array()};
    Action action = action_of(scene->pending);
    Position position;
    Table made = game->table;
    Kwantum after;
    kwantum_position(game, &position);
    kwantum_make(&position, &action, &made);
    add_frame(&filming, &game->table);
    add_frame(&filming, &made);
    kwantum_play(&position, &action, &after, &(Listener){film_effect, &filming});
    if (scene->step >= (int)json_array_size(filming.frames) - 1)
        return filming.frames;
    json_auto_t *all = filming.frames;
    return json_pack("[O, O]", json_array_get(all, scene->step),
                     json_array_get(all, scene->step + 1));
}
