/* What to tap next, and the buttons beside the tiles. */
#include "engine/play.h"
#include "engine/qwirkle/draft.h"
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/people.h"
#include "engine/qwirkle/qwirkle.h"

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
    return json_pack("{s:o, s:o, s:s*}", "prompt", find_prompt(view, &draft, &turn, legal),
                     "choices", find_choices(view, &draft), "move", canonical);
}
