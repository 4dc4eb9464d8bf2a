#include "engine/qwirkle/draft.h"

#include "engine/qwirkle/judge.h"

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
    Verdict verdict;
    if (qwirkle_judge(&view->common, &view->hand, &turn, &verdict))
        return true;
    if (verdict.fault != FAULT_SHORT_OPENING)
        return false;
    TileSet held = hand_set(&view->hand), more = held & qwirkle_row_takes(&verdict.rows.rows[0]);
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

/* The tiles that leaned on it come back too. */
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
        g_string_append_printf(out, "%d", i < draft->count ? draft->picks[i] : draft->holding);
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
