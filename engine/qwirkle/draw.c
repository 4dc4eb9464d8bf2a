/* A whole picture: the table, the hand, and the tiles not yet seen. */
#include "engine/qwirkle/art.h"
#include "engine/qwirkle/draw_table.h"
#include "engine/qwirkle/people.h"

/* Six slots fit a phone 360 pixels wide, and each is larger than a fingertip. */
enum { SLOT = 56, NUMBER_HEIGHT = 22, NUMBER_SIZE = 17 };
#define HAND_SCALE 1.3F

static Point slot_centre(int column, int row)
{
    return (Point){((float)column + 0.5F) * SLOT, ((float)row + 0.5F) * SLOT};
}

/* Whether the drafted or pending move uses this tile of the hand. */
static bool is_used(const Stage *stage, int pick)
{
    if (stage->draft.count || !view_is_on_turn(stage->view))
        return qwirkle_draft_has(&stage->draft, pick);
    Tile tile = qwirkle_pick_tile(stage->view, pick);
    int uses = 0;
    for (int i = 0; i < stage->fresh.count; i++)
        uses += stage->fresh.tiles[i] == tile;
    for (int earlier = 1; earlier < pick; earlier++)
        uses -= qwirkle_pick_tile(stage->view, earlier) == tile;
    return uses > 0;
}

static json_t *pick_label(const Stage *stage, int pick, bool placed, bool chosen)
{
    json_t *tile = qwirkle_tile_name(qwirkle_pick_tile(stage->view, pick));
    if (!stage->view->common.open_hands)
        tile = phrase("qwirkle.hand.tile", "{s:i, s:o}", "number", pick, "tile", tile);
    if (!placed && !chosen)
        return tile;
    return phrase(placed ? "qwirkle.hand.placed" : "qwirkle.hand.chosen", "{s:o}", "tile", tile);
}

static void draw_pick(const Stage *stage, Canvas *canvas, int pick, Point centre)
{
    bool used = is_used(stage, pick), placed = used && stage->fresh.kind == TURN_PLACE;
    bool chosen = !placed && (used || stage->draft.holding == pick);
    Draft tapped = stage->draft;
    bool tappable = stage->tappable && qwirkle_draft_tap_pick(stage->view, &tapped, pick);
    g_autofree char *draft = tappable ? qwirkle_draft_text(&tapped) : NULL;

    canvas_group(canvas, pick_label(stage, pick, placed, chosen), draft);
    if (placed)
        qwirkle_draw_outline(canvas, centre, SLOT - 9, (Paint){INK_PAPER, INK_FAINT, 1.5F, true});
    if (chosen)
        qwirkle_draw_outline(canvas, centre, SLOT - 4, (Paint){INK_PAPER, INK_TARGET, 4});
    qwirkle_draw_tile(canvas, qwirkle_pick_tile(stage->view, pick), centre,
                      placed   ? HAND_SCALE / 2
                      : chosen ? HAND_SCALE * 0.88F
                               : HAND_SCALE);
    canvas_group_end(canvas);
}

static void draw_number(Canvas *canvas, Point slot, int number)
{
    char text[] = {(char)('0' + number), '\0'};
    canvas_text(canvas, (Point){slot.x, slot.y + (SLOT + NUMBER_HEIGHT) / 2.0F - 1}, NUMBER_SIZE,
                INK_TEXT, text);
}

static void draw_hand(const Stage *stage, Canvas *canvas)
{
    canvas_panel(canvas, PANEL_HAND, phrase("qwirkle.panel.hand", NULL),
                 (Point){FULL_HAND * SLOT, SLOT + NUMBER_HEIGHT});
    for (int pick = 1; pick <= stage->view->hand.count; pick++) {
        draw_pick(stage, canvas, pick, slot_centre(pick - 1, 0));
        draw_number(canvas, slot_centre(pick - 1, 0), pick);
    }
}

/* With open hands, any tile that has a copy left can be picked. */
static void draw_supply(const Stage *stage, Canvas *canvas)
{
    canvas_panel(canvas, PANEL_HAND, phrase("qwirkle.panel.supply", NULL),
                 (Point){FORMS * SLOT, COLOURS * SLOT});
    for (int pick = 1; pick <= TILES; pick++) {
        Tile tile = qwirkle_pick_tile(stage->view, pick);
        if (tile != NO_TILE)
            draw_pick(stage, canvas, pick, slot_centre(tile_form(tile), tile_colour(tile)));
    }
}

static void draw_unseen_tile(Canvas *canvas, Tile tile, int count, Point centre)
{
    char text[] = {(char)('0' + count), '\0'};
    canvas_group(canvas,
                 phrase("qwirkle.unseen", "{s:o, s:i}", "tile",
                        phrase(qwirkle_tile_code(tile), NULL), "count", count),
                 NULL);
    qwirkle_draw_tile(canvas, tile, (Point){centre.x - 8, centre.y}, count ? 0.9F : 0.45F);
    canvas_text(canvas, (Point){centre.x + 17, centre.y}, NUMBER_SIZE, count ? INK_TEXT : INK_FAINT,
                text);
    canvas_group_end(canvas);
}

static void draw_unseen(const QwirkleView *view, Canvas *canvas)
{
    canvas_panel(canvas, PANEL_AID, phrase("qwirkle.panel.unseen", NULL),
                 (Point){FORMS * SLOT, COLOURS * CANVAS_SQUARE});
    for (int i = 0; i < TILES; i++) {
        Tile tile = (Tile)i;
        Point centre = {slot_centre(tile_form(tile), 0).x,
                        ((float)tile_colour(tile) + 0.5F) * CANVAS_SQUARE};
        draw_unseen_tile(canvas, tile, qwirkle_unseen(view, tile), centre);
    }
}

void qwirkle_draw(const View *view, const Scene *scene, Canvas *canvas)
{
    Stage stage = qwirkle_stage(view, scene);
    qwirkle_draw_table(&stage, canvas);
    if (stage.view->hand.count)
        draw_hand(&stage, canvas);
    else if (stage.tappable)
        draw_supply(&stage, canvas);
    if (stage.view->common.on_turn)
        draw_unseen(stage.view, canvas);
}
