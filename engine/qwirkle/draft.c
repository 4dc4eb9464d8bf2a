#include "engine/qwirkle/draft.h"

#include "engine/digits.h"
#include "engine/play.h"
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/presentation.h"
#include "engine/qwirkle/qwirkle.h"

Tile qwirkle_pick_tile(const QwirkleView *view, int pick)
{
    if (pick < 1 || pick > (view->common.open_hands ? TILES : view->hand.count))
        return NO_TILE;
    if (!view->common.open_hands)
        return view->hand.tiles[pick - 1];
    Tile tile = (Tile)(pick - 1);
    return view->common.table.used_up & tile_bit(tile) ? NO_TILE : tile;
}

Turn qwirkle_draft_turn(const QwirkleView *view, const Draft *draft)
{
    Turn turn = {(uint8_t)draft->kind};
    for (int i = 0; i < draft->count; i++)
        qwirkle_turn_add(&turn, qwirkle_pick_tile(view, draft->picks[i]), draft->squares[i]);
    return turn;
}

bool qwirkle_draft_has(const Draft *draft, int pick)
{
    for (int i = 0; i < draft->count; i++)
        if (draft->picks[i] == pick)
            return true;
    return false;
}

static bool can_become_legal(const QwirkleView *view, const Draft *draft)
{
    Turn turn = qwirkle_draft_turn(view, draft);
    Legality legality;
    if (qwirkle_judge(&view->common, &view->hand, &turn, &legality))
        return true;
    if (legality.fault != FAULT_SHORT_OPENING)
        return false;
    TileSet held = hand_set(&view->hand), more = held & qwirkle_row_takes(&legality.rows.rows[0]);
    return turn.count + qwirkle_longest_row(more) == qwirkle_longest_row(held);
}

static bool add_pick(const QwirkleView *view, Draft *draft, int pick, Square square)
{
    if (draft->count == FULL_HAND || qwirkle_pick_tile(view, pick) == NO_TILE ||
        qwirkle_draft_has(draft, pick))
        return false;
    Draft longer = *draft;
    longer.picks[longer.count] = pick;
    longer.squares[longer.count++] = square;
    longer.holding = 0;
    if (!can_become_legal(view, &longer))
        return false;
    *draft = longer;
    return true;
}

/* Tiles that are no longer legal without it return to the hand too. */
static void take_back(const QwirkleView *view, Draft *draft, int pick)
{
    Draft rest = {draft->kind};
    for (int round = 0; round < draft->count; round++)
        for (int i = 0; i < draft->count; i++)
            if (draft->picks[i] != pick)
                add_pick(view, &rest, draft->picks[i], draft->squares[i]);
    *draft = rest;
}

bool qwirkle_draft_tap_pick(const QwirkleView *view, Draft *draft, int pick)
{
    if (draft->kind == TURN_PASS || qwirkle_pick_tile(view, pick) == NO_TILE)
        return false;
    if (qwirkle_draft_has(draft, pick))
        take_back(view, draft, pick);
    else if (draft->kind == TURN_SWAP)
        return add_pick(view, draft, pick, (Square){0});
    else
        draft->holding = draft->holding == pick ? 0 : pick;
    return true;
}

bool qwirkle_draft_tap_square(const QwirkleView *view, Draft *draft, Square square)
{
    for (int i = 0; draft->kind == TURN_PLACE && i < draft->count; i++)
        if (draft->squares[i].x == square.x && draft->squares[i].y == square.y)
            return qwirkle_draft_tap_pick(view, draft, draft->picks[i]);
    return draft->holding && add_pick(view, draft, draft->holding, square);
}

static bool read_step(const QwirkleView *view, Draft *draft, const char *text)
{
    int pick = 0;
    Square square = {0};
    if (!qwirkle_parse_coordinate(&text, &pick) || draft->holding ||
        qwirkle_draft_has(draft, pick) || !qwirkle_draft_tap_pick(view, draft, pick))
        return false;
    return !*text || (*text == '.' && draft->holding &&
                      square_read(text + 1, area_centre(view->common.table.area), &square) &&
                      add_pick(view, draft, pick, square));
}

static bool read_steps(const QwirkleView *view, GStrv steps, Draft *draft)
{
    if (g_strcmp0(*steps, "pass") == 0) {
        draft->kind = TURN_PASS;
        return !steps[1] && can_become_legal(view, draft);
    }
    if (g_strcmp0(*steps, "swap") == 0 && view->common.in_bag && view->common.table.tile_count) {
        draft->kind = TURN_SWAP;
        steps++;
    }
    for (; *steps; steps++)
        if (!read_step(view, draft, *steps))
            return false;
    return true;
}

Draft qwirkle_draft_read(const QwirkleView *view, const char *text)
{
    g_auto(GStrv) steps = g_strsplit(text, "_", FULL_HAND + 2);
    Draft draft = {TURN_PLACE};
    return view_is_on_turn(view) && read_steps(view, steps, &draft) ? draft : (Draft){TURN_PLACE};
}

char *qwirkle_draft_text(const Draft *draft)
{
    static const char *const STARTS[] = {
        [TURN_PASS] = "pass", [TURN_PLACE] = "", [TURN_SWAP] = "swap"};
    GString *out = g_string_new(STARTS[draft->kind]);
    for (int i = 0; i < draft->count + (draft->holding != 0); i++) {
        g_string_append(out, out->len ? "_" : "");
        digits_append(out, i < draft->count ? draft->picks[i] : draft->holding);
        if (draft->kind == TURN_PLACE && i < draft->count) {
            SquareName square = square_name(draft->squares[i]);
            g_string_append(out, ".");
            g_string_append(out, square.text);
        }
    }
    return g_string_free(out, false);
}

Area qwirkle_playing_area(const Table *table, const Turn *turn)
{
    Area area = table->area;
    for (int i = 0; turn->kind == TURN_PLACE && i < turn->count; i++)
        area = area_with(area, turn_square(turn, i));
    return area_widened(area, 1);
}

/* What to tap next, and the buttons beside the tiles. */

static bool held_tile_fits(const QwirkleView *view, const Draft *draft, const Turn *turn)
{
    Area area = qwirkle_playing_area(&view->common.table, turn);
    for (Square square = area.least; area_holds(area, square); square = area_next(area, square)) {
        Draft tapped = *draft;
        if (qwirkle_draft_tap_square(view, &tapped, square) && tapped.count > draft->count)
            return true;
    }
    return false;
}

static const char *held_prompt(const QwirkleView *view, const Draft *draft, const Turn *turn)
{
    if (held_tile_fits(view, draft, turn))
        return "qwirkle.prompt.square";
    if (!view->common.table.tile_count && !view->common.open_hands)
        return "qwirkle.prompt.not_in_opening";
    return draft->count ? "qwirkle.prompt.not_in_row" : "qwirkle.prompt.nowhere";
}

static json_t *placing_prompt(const QwirkleView *view, const Draft *draft, bool legal)
{
    const Common *common = &view->common;
    TileSet held = hand_set(&view->hand);
    if (legal)
        return phrase(common->table.tile_count || common->open_hands ? "qwirkle.prompt.more"
                                                                     : "qwirkle.prompt.confirm",
                      NULL);
    if (common->open_hands)
        return phrase("qwirkle.prompt.any_tile", NULL);
    if (!common->table.tile_count)
        return phrase(draft->count ? "qwirkle.prompt.opening_rest" : "qwirkle.prompt.opening",
                      "{s:i}", "count", qwirkle_longest_row(held) - draft->count);
    if (qwirkle_table_takes(&common->table, held))
        return phrase("qwirkle.prompt.tile", NULL);
    return phrase(common->in_bag ? "qwirkle.note.must_swap" : "qwirkle.note.must_pass", NULL);
}

static json_t *find_prompt(const QwirkleView *view, const Draft *draft, const Turn *turn,
                           bool legal)
{
    if (!view_is_on_turn(view))
        return phrase("qwirkle.not_on_turn", NULL);
    if (draft->kind == TURN_PASS)
        return phrase("qwirkle.prompt.confirm", NULL);
    if (draft->kind == TURN_SWAP)
        return phrase(view->common.in_bag < view->hand.count ? "qwirkle.prompt.swap_few"
                                                             : "qwirkle.prompt.swap",
                      "{s:i}", "count", view->common.in_bag);
    if (draft->holding)
        return phrase(held_prompt(view, draft, turn), "{s:o}", "tile",
                      qwirkle_tile_name(qwirkle_pick_tile(view, draft->holding)));
    return placing_prompt(view, draft, legal);
}

/* Offers it only if the rules allow such a draft now. */
static void offer(const QwirkleView *view, const char *code, Draft draft, json_t *choices)
{
    g_autofree char *text = qwirkle_draft_text(&draft);
    if (qwirkle_draft_read(view, text).kind == draft.kind)
        json_array_append_new(choices,
                              json_pack("{s:o, s:s}", "label", phrase(code, NULL), "draft", text));
}

static json_t *find_choices(const QwirkleView *view, const Draft *draft)
{
    json_t *choices = json_array();
    if (draft->kind == TURN_PLACE && !draft->count) {
        offer(view, "qwirkle.choice.swap", (Draft){TURN_SWAP}, choices);
        offer(view, "qwirkle.choice.pass", (Draft){TURN_PASS}, choices);
    }
    if (draft->kind == TURN_SWAP && draft->count < view->hand.count)
        offer(view, "qwirkle.choice.swap_all",
              (Draft){TURN_SWAP, view->hand.count, {1, 2, 3, 4, 5, 6}}, choices);
    if (draft->kind != TURN_PLACE || draft->count)
        offer(view, "qwirkle.choice.again", (Draft){TURN_PLACE}, choices);
    return choices;
}

json_t *qwirkle_guide(const View *any, const char *text)
{
    const QwirkleView *view = qwirkle_seen(any);
    Draft draft = qwirkle_draft_read(view, text ? text : "");
    Turn turn = qwirkle_draft_turn(view, &draft);
    Move move = turn_as_move(&turn);
    bool legal = (turn.count || turn.kind == TURN_PASS) && QWIRKLE.check_move(any, &move, NULL);
    g_autofree char *canonical = legal ? move_text(&QWIRKLE, &move, MOVE_CANONICAL) : NULL;
    bool asks = legal && !draft.holding && draft.kind != TURN_SWAP;
    return json_pack("{s:o, s:o, s:s*, s:o*}", "prompt", find_prompt(view, &draft, &turn, legal),
                     "choices", find_choices(view, &draft), "move", canonical, "asks_to_confirm",
                     asks ? json_true() : NULL);
}
