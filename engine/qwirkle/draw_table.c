#include "engine/qwirkle/draw_table.h"

#include "engine/qwirkle/art.h"
#include "engine/qwirkle/people.h"
#include "engine/qwirkle/rows.h"

enum { EDGE = 26, NAME_SIZE = 15 };

/* A page fits the table to the screen, where the first few tiles alone would be huge. */
enum { FEWEST_COLUMNS = 7, FEWEST_ROWS = 5 };

/* A ringed tile is a little smaller, so that the ring stands clear of its neighbours. */
#define RINGED_SCALE 0.8F

static Area shown_area(Area area)
{
    int columns = MAX(0, FEWEST_COLUMNS - (area.most.x - area.least.x + 1));
    int rows = MAX(0, FEWEST_ROWS - (area.most.y - area.least.y + 1));
    return (Area){{area.least.x - columns / 2, area.least.y - rows / 2},
                  {area.most.x + (columns + 1) / 2, area.most.y + (rows + 1) / 2}};
}

/* Where the square's top left corner is. */
static Point corner_of(Area area, Square square)
{
    return (Point){(float)(EDGE + (square.x - area.least.x) * CANVAS_SQUARE),
                   (float)(EDGE + (square.y - area.least.y) * CANVAS_SQUARE)};
}

static Point centre_of(Area area, Square square)
{
    Point corner = corner_of(area, square);
    return (Point){corner.x + CANVAS_SQUARE / 2.0F, corner.y + CANVAS_SQUARE / 2.0F};
}

static void draw_grid(Canvas *canvas, Area area, Point end)
{
    Paint line = {.stroke = INK_GRID, .width = 1};
    canvas_rect(canvas, (Point){EDGE, EDGE}, (Point){end.x - EDGE, end.y - EDGE}, 6,
                (Paint){INK_PAPER, INK_GRID, 1});
    for (int x = area.least.x + 1; x <= area.most.x; x++) {
        float at = corner_of(area, (Square){x, 0}).x;
        canvas_line(canvas, (Point[]){{at, EDGE}, {at, end.y}}, 2, line);
    }
    for (int y = area.least.y + 1; y <= area.most.y; y++) {
        float at = corner_of(area, (Square){0, y}).y;
        canvas_line(canvas, (Point[]){{EDGE, at}, {end.x, at}}, 2, line);
    }
}

/* On all four edges, so that one is near wherever the reader has zoomed in. */
static void draw_names(Canvas *canvas, Area area, Point end)
{
    float half = EDGE / 2.0F;
    for (int x = area.least.x; x <= area.most.x; x++) {
        SquareName name = square_column_name(x);
        float at = centre_of(area, (Square){x, 0}).x;
        canvas_text(canvas, (Point){at, half}, NAME_SIZE, INK_TEXT, name.text);
        canvas_text(canvas, (Point){at, end.y + half}, NAME_SIZE, INK_TEXT, name.text);
    }
    for (int y = area.least.y; y <= area.most.y; y++) {
        SquareName name = square_row_name(y);
        float at = centre_of(area, (Square){0, y}).y;
        canvas_text(canvas, (Point){half, at}, NAME_SIZE, INK_TEXT, name.text);
        canvas_text(canvas, (Point){end.x + half, at}, NAME_SIZE, INK_TEXT, name.text);
    }
}

static json_t *placed_label(const char *code, Tile tile, Square square)
{
    return phrase(code, "{s:o, s:s}", "tile", phrase(qwirkle_tile_code(tile), NULL), "square",
                  square_name(square).text);
}

static void draw_target(const Stage *stage, Canvas *canvas, Square square, Point centre,
                        const char *draft)
{
    Tile held = qwirkle_pick_tile(stage->view, stage->draft.holding);
    SquareName name = square_name(square);
    canvas_group(canvas, placed_label("qwirkle.tap.place", held, square), draft);
    qwirkle_draw_outline(canvas, centre, CANVAS_SQUARE - 4,
                         (Paint){INK_PAPER, INK_TARGET, 3, true});
    canvas_text(canvas, centre, 12, INK_TEXT, name.text);
    canvas_group_end(canvas);
}

/* NULL where a tap does nothing. */
static char *draft_after_tap(const Stage *stage, Square square)
{
    if (!stage->draft.count && !stage->draft.holding)
        return NULL;
    Draft tapped = stage->draft;
    return qwirkle_draft_tap_square(stage->view, &tapped, square) ? qwirkle_draft_text(&tapped)
                                                                  : NULL;
}

static void draw_square(const Stage *stage, Canvas *canvas, Square square, Point centre)
{
    static const char *const LABELS[] = {[SHOWN_LYING] = "qwirkle.tile_on",
                                         [SHOWN_MARKED] = "qwirkle.tile_marked",
                                         [SHOWN_FRESH] = "qwirkle.tile_fresh"};
    Tile tile = NO_TILE;
    Shown shown = qwirkle_stage_square(stage, square, &tile);
    g_autofree char *draft = draft_after_tap(stage, square);
    if (shown == SHOWN_EMPTY) {
        if (draft)
            draw_target(stage, canvas, square, centre, draft);
        return;
    }
    const char *label = draft ? "qwirkle.tap.take_back" : LABELS[shown];
    canvas_group(canvas, placed_label(label, tile, square), draft);
    if (shown != SHOWN_LYING)
        qwirkle_draw_outline(canvas, centre, CANVAS_SQUARE - 4,
                             (Paint){INK_PAPER, shown == SHOWN_FRESH ? INK_TARGET : INK_MARK, 5});
    qwirkle_draw_tile(canvas, tile, centre, shown == SHOWN_LYING ? 1 : RINGED_SCALE);
    canvas_group_end(canvas);
}

/* A move's steps are the rows that it scores, so a step is shown as a frame around its row. */
static void draw_step(const Stage *stage, Canvas *canvas, Area area)
{
    int step = stage->scene->step;
    Rows rows = {0};
    if (step > 0 && stage->fresh.kind == TURN_PLACE && stage->fresh.count)
        qwirkle_rows_find(&stage->view->common.table, &stage->fresh, &rows);
    if (step < 1 || step > rows.count)
        return;
    const Row *row = &rows.rows[step - 1];
    Point first = corner_of(area, row->first), last = corner_of(area, row_last(row));
    Point size = {last.x - first.x + CANVAS_SQUARE + 6, last.y - first.y + CANVAS_SQUARE + 6};
    canvas_rect(canvas, (Point){first.x - 3, first.y - 3}, size, 9,
                (Paint){.stroke = INK_MARK, .width = 4});
}

void qwirkle_draw_table(const Stage *stage, Canvas *canvas)
{
    Area area = shown_area(stage->area);
    Point end = corner_of(area, (Square){area.most.x + 1, area.most.y + 1});
    canvas_panel(canvas, PANEL_TABLE, phrase("qwirkle.panel.table", NULL),
                 (Point){end.x + EDGE, end.y + EDGE});
    draw_grid(canvas, area, end);
    draw_names(canvas, area, end);
    if (!stage->view->common.table.tile_count && !stage->fresh.count)
        canvas_circle(canvas, centre_of(area, (Square){0}), 5, (Paint){.fill = INK_FAINT});
    for (Square square = area.least; area_holds(area, square); square = area_next(area, square))
        draw_square(stage, canvas, square, centre_of(area, square));
    draw_step(stage, canvas, area);
}
