/* A position as a picture, and as a diagram in plain text. */
#include <math.h>

#include "engine/canvas.h"
#include "engine/qwirkle/draft.h"
#include "engine/qwirkle/motion.h"
#include "engine/qwirkle/presentation.h"
#include "engine/qwirkle/rows.h"
#include "engine/qwirkle/tile.h"
#include "engine/typed/lexicon.h"

/* A view with its scene worked out, for a picture or a diagram. */

typedef struct {
    const QwirkleView *view;
    const Scene *scene;
    bool tappable;
    Draft draft;
    Turn fresh; /* pending or drafted, and shown as if made */
    Area area;
} Display;

typedef enum { SHOWN_EMPTY, SHOWN_LYING, SHOWN_MARKED, SHOWN_FRESH } Shown;

/* `scene` may be NULL. */
static Display display_of(const View *view, const Scene *scene)
{
    static const Scene BARE = {0};
    Display display = {qwirkle_seen(view), scene ? scene : &BARE};
    display.tappable = display.scene->draft && view_is_on_turn(display.view);
    display.draft = qwirkle_draft_read(display.view, display.tappable ? display.scene->draft : "");
    display.fresh = qwirkle_draft_turn(display.view, &display.draft);
    if (display.scene->pending && !display.draft.count && !display.draft.holding)
        display.fresh = turn_from_move(display.scene->pending);
    display.area = qwirkle_playing_area(&display.view->common.table, &display.fresh);
    return display;
}

/* What is on a square. `tile` gets NO_TILE for an empty one. */
static Shown display_square(const Display *display, Square square, Tile *tile)
{
    *tile = table_tile(&display->view->common.table, square);
    if (*tile == NO_TILE) {
        *tile = turn_tile_at(&display->fresh, square);
        return *tile == NO_TILE ? SHOWN_EMPTY : SHOWN_FRESH;
    }
    for (int i = 0; i < display->scene->marked_count; i++) {
        Turn marked = turn_from_move(&display->scene->marked[i]);
        if (turn_tile_at(&marked, square) != NO_TILE)
            return SHOWN_MARKED;
    }
    return SHOWN_LYING;
}

/* What a tile looks like. */

#define STONE RGB(0x1b1e25)
#define STONE_EDGE RGB(0x565d6b) /* shows a tile on a dark page */

enum { TILE_SIDE = CANVAS_SQUARE - 3, MOST_POINTS = 8 };
enum { CIRCLE, CROSS, DIAMOND, SQUARE, STAR, CLOVER };
enum { RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE };

static const Ink INKS[COLOURS] = {RGB(0xf5403f), RGB(0xff9a1f), RGB(0xffec4a),
                                  RGB(0x2fcb72), RGB(0x3d9bff), RGB(0xc47dff)};

/* A rounded square of a tile's shape, `side` wide. */
static void qwirkle_draw_outline(Canvas *canvas, Point centre, float side, Paint paint)
{
    canvas_rect(canvas, (Point){centre.x - side / 2, centre.y - side / 2}, (Point){side, side},
                roundf(side / 6), paint);
}

/* A star with its first point `turned` eighths of a turn from the right. */
static void draw_star(Canvas *canvas, int points, int turned, float outer, float inner, Paint paint)
{
    Point corners[2 * MOST_POINTS];
    for (int i = 0; i < 2 * points; i++) {
        float angle = (float)G_PI * ((float)i / (float)points + (float)turned / 4);
        float radius = i % 2 ? inner : outer;
        corners[i] = (Point){radius * cosf(angle), radius * sinf(angle)};
    }
    canvas_polygon(canvas, corners, 2 * points, paint);
}

static void draw_clover(Canvas *canvas, Paint paint)
{
    static const Point LEAVES[] = {{9, 0}, {0, 9}, {-9, 0}, {0, -9}, {0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(LEAVES); i++)
        canvas_circle(canvas, LEAVES[i], 5.8F, paint);
}

static void draw_form(Canvas *canvas, int form, Paint paint)
{
    if (form == CIRCLE)
        canvas_circle(canvas, (Point){0}, 13, paint);
    else if (form == CROSS)
        draw_star(canvas, 4, 1, 19, 6.5F, paint);
    else if (form == DIAMOND)
        draw_star(canvas, 2, 0, 15, 15, paint);
    else if (form == SQUARE)
        canvas_rect(canvas, (Point){-11.5F, -11.5F}, (Point){23, 23}, 1, paint);
    else if (form == STAR)
        draw_star(canvas, MOST_POINTS, 0, 16, 7.5F, paint);
    else
        draw_clover(canvas, paint);
}

/* Each colour has its own mark in the middle, for those who can't tell the colours apart. */
static void draw_colour_mark(Canvas *canvas, int colour)
{
    static const Point TRIANGLE[] = {{0, -4}, {3.8F, 2.8F}, {-3.8F, 2.8F}};
    Paint cut = {.fill = STONE};
    if (colour == RED) {
        canvas_circle(canvas, (Point){0}, 2.8F, cut);
    } else if (colour == ORANGE) {
        canvas_rect(canvas, (Point){-4.5F, -1.3F}, (Point){9, 2.6F}, 1, cut);
    } else if (colour == YELLOW) {
        canvas_circle(canvas, (Point){0}, 3.6F, (Paint){.stroke = STONE, .width = 1.4F});
    } else if (colour == GREEN) {
        canvas_rect(canvas, (Point){-1.3F, -4.5F}, (Point){2.6F, 9}, 1, cut);
    } else if (colour == BLUE) {
        canvas_polygon(canvas, TRIANGLE, G_N_ELEMENTS(TRIANGLE), cut);
    } else {
        canvas_circle(canvas, (Point){-2.2F, 2.2F}, 1.9F, cut);
        canvas_circle(canvas, (Point){2.2F, -2.2F}, 1.9F, cut);
    }
}

static void draw_symbol(Canvas *canvas, const void *subject)
{
    Tile tile = *(const Tile *)subject;
    qwirkle_draw_outline(canvas, (Point){0}, TILE_SIDE, (Paint){STONE, STONE_EDGE, 1});
    draw_form(canvas, tile_form(tile), (Paint){.fill = INKS[tile_colour(tile)]});
    draw_colour_mark(canvas, tile_colour(tile));
}

int qwirkle_tile_symbol(Canvas *canvas, Tile tile)
{
    char name[] = {'q', (char)('1' + tile_colour(tile)), (char)('1' + tile_form(tile)), '\0'};
    return canvas_symbol(canvas, name, draw_symbol, &tile);
}

/* At scale 1 it fills a CANVAS_SQUARE but for a seam. */
static void qwirkle_draw_tile(Canvas *canvas, Tile tile, Point centre, float scale)
{
    canvas_stamp(canvas, qwirkle_tile_symbol(canvas, tile), centre, 0, scale);
}

/* The panel that shows the table. */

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

static void draw_target(const Display *display, Canvas *canvas, Square square, Point centre,
                        const char *draft)
{
    Tile held = qwirkle_pick_tile(display->view, display->draft.holding);
    SquareName name = square_name(square);
    canvas_group(canvas, placed_label("qwirkle.tap.place", held, square), draft);
    qwirkle_draw_outline(canvas, centre, CANVAS_SQUARE - 4,
                         (Paint){INK_PAPER, INK_TARGET, 3, true});
    canvas_text(canvas, centre, 12, INK_TEXT, name.text);
    canvas_group_end(canvas);
}

/* NULL where a tap does nothing. */
static char *draft_after_tap(const Display *display, Square square)
{
    if (!display->draft.count && !display->draft.holding)
        return NULL;
    Draft tapped = display->draft;
    return qwirkle_draft_tap_square(display->view, &tapped, square) ? qwirkle_draft_text(&tapped)
                                                                    : NULL;
}

static bool is_beside_a_tile(const Display *display, Square square)
{
    static const Square SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Tile tile = NO_TILE;
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES) && tile == NO_TILE; i++)
        display_square(display, (Square){square.x + SIDES[i].x, square.y + SIDES[i].y}, &tile);
    return tile != NO_TILE;
}

/* A drafted tile keeps the name that it had in the hand. Any other is named after its square. */
static void name_tile(const Display *display, Canvas *canvas, Square square)
{
    const Draft *draft = &display->draft;
    for (int i = 0; draft->kind == TURN_PLACE && i < draft->count; i++) {
        if (draft->squares[i].x == square.x && draft->squares[i].y == square.y) {
            canvas_thing(canvas, qwirkle_pick_name(display->view, draft->picks[i]).text);
            return;
        }
    }
    canvas_thing(canvas, square_name(square).text);
}

static void draw_square(const Display *display, Canvas *canvas, Square square, Point centre)
{
    static const char *const LABELS[] = {[SHOWN_LYING] = "qwirkle.tile_on",
                                         [SHOWN_MARKED] = "qwirkle.tile_marked",
                                         [SHOWN_FRESH] = "qwirkle.tile_fresh"};
    Tile tile = NO_TILE;
    Shown shown = display_square(display, square, &tile);
    g_autofree char *draft = draft_after_tap(display, square);
    if (shown == SHOWN_EMPTY) {
        if (draft)
            draw_target(display, canvas, square, centre, draft);
        else if (display->scene->names_squares && is_beside_a_tile(display, square))
            canvas_name_square(canvas, centre, CANVAS_SQUARE, square);
        return;
    }
    if (shown == SHOWN_FRESH)
        canvas_focus(canvas, centre);
    const char *label = draft ? "qwirkle.tap.take_back" : LABELS[shown];
    canvas_group(canvas, placed_label(label, tile, square), draft);
    if (shown != SHOWN_LYING)
        name_tile(display, canvas, square);
    if (shown != SHOWN_LYING)
        qwirkle_draw_outline(canvas, centre, CANVAS_SQUARE - 4,
                             (Paint){INK_PAPER, shown == SHOWN_FRESH ? INK_TARGET : INK_MARK, 5});
    qwirkle_draw_tile(canvas, tile, centre, shown == SHOWN_LYING ? 1 : RINGED_SCALE);
    canvas_group_end(canvas);
}

/* A move's steps are the rows that it scores, so a step is shown as a frame around its row. */
static void draw_step(const Display *display, Canvas *canvas, Area area)
{
    int step = display->scene->step;
    Rows rows = {0};
    if (step > 0 && display->fresh.kind == TURN_PLACE && display->fresh.count)
        qwirkle_rows_find(&display->view->common.table, &display->fresh, &rows);
    if (step < 1 || step > rows.count)
        return;
    const Row *row = &rows.rows[step - 1];
    Point first = corner_of(area, row->first), last = corner_of(area, row_last(row));
    Point size = {last.x - first.x + CANVAS_SQUARE + 6, last.y - first.y + CANVAS_SQUARE + 6};
    canvas_rect(canvas, (Point){first.x - 3, first.y - 3}, size, 9,
                (Paint){.stroke = INK_MARK, .width = 4});
}

static void qwirkle_draw_table(const Display *display, Canvas *canvas)
{
    Area area = shown_area(display->area);
    Point end = corner_of(area, (Square){area.most.x + 1, area.most.y + 1});
    canvas_panel(canvas, PANEL_TABLE, phrase("qwirkle.panel.table", NULL),
                 (Point){end.x + EDGE, end.y + EDGE});
    canvas_grid(canvas, centre_of(area, (Square){0}), CANVAS_SQUARE);
    draw_grid(canvas, area, end);
    draw_names(canvas, area, end);
    if (!display->view->common.table.tile_count && !display->fresh.count)
        canvas_circle(canvas, centre_of(area, (Square){0}), 5, (Paint){.fill = INK_FAINT});
    for (Square square = area.least; area_holds(area, square); square = area_next(area, square))
        draw_square(display, canvas, square, centre_of(area, square));
    draw_step(display, canvas, area);
}

/* A whole picture: the table, the hand, and the tiles not yet seen. */

/* Six slots fit a phone 360 pixels wide, and each is larger than a fingertip. */
enum { SLOT = 56, NUMBER_HEIGHT = 22, NUMBER_SIZE = 17 };
#define HAND_SCALE 1.3F

static Point slot_centre(int column, int row)
{
    return (Point){((float)column + 0.5F) * SLOT, ((float)row + 0.5F) * SLOT};
}

/* Whether the drafted or pending move uses this tile of the hand. */
static bool is_used(const Display *display, int pick)
{
    if (display->draft.count || !view_is_on_turn(display->view))
        return qwirkle_draft_has(&display->draft, pick);
    Tile tile = qwirkle_pick_tile(display->view, pick);
    int uses = 0;
    for (int i = 0; i < display->fresh.count; i++)
        uses += display->fresh.tiles[i] == tile;
    for (int earlier = 1; earlier < pick; earlier++)
        uses -= qwirkle_pick_tile(display->view, earlier) == tile;
    return uses > 0;
}

static json_t *pick_label(const Display *display, int pick, bool placed, bool chosen)
{
    json_t *tile = qwirkle_tile_name(qwirkle_pick_tile(display->view, pick));
    if (!display->view->common.open_hands)
        tile = phrase("qwirkle.hand.tile", "{s:i, s:o}", "number", pick, "tile", tile);
    if (!placed && !chosen)
        return tile;
    return phrase(placed ? "qwirkle.hand.placed" : "qwirkle.hand.chosen", "{s:o}", "tile", tile);
}

static void draw_pick(const Display *display, Canvas *canvas, int pick, Point centre)
{
    bool used = is_used(display, pick), placed = used && display->fresh.kind == TURN_PLACE;
    bool chosen = !placed && (used || display->draft.holding == pick);
    Draft tapped = display->draft;
    bool tappable = display->tappable && qwirkle_draft_tap_pick(display->view, &tapped, pick);
    g_autofree char *draft = tappable ? qwirkle_draft_text(&tapped) : NULL;

    canvas_group(canvas, pick_label(display, pick, placed, chosen), draft);
    if (!placed)
        canvas_thing(canvas, qwirkle_pick_name(display->view, pick).text);
    if (placed)
        qwirkle_draw_outline(canvas, centre, SLOT - 9, (Paint){INK_PAPER, INK_FAINT, 1.5F, true});
    if (chosen)
        qwirkle_draw_outline(canvas, centre, SLOT - 4, (Paint){INK_PAPER, INK_TARGET, 4});
    qwirkle_draw_tile(canvas, qwirkle_pick_tile(display->view, pick), centre,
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

static void draw_hand(const Display *display, Canvas *canvas)
{
    canvas_panel(canvas, PANEL_HAND, phrase("qwirkle.panel.hand", NULL),
                 (Point){FULL_HAND * SLOT, SLOT + NUMBER_HEIGHT});
    for (int pick = 1; pick <= display->view->hand.count; pick++) {
        draw_pick(display, canvas, pick, slot_centre(pick - 1, 0));
        draw_number(canvas, slot_centre(pick - 1, 0), pick);
    }
}

/* With open hands, any tile that has a copy left can be picked. */
static void draw_supply(const Display *display, Canvas *canvas)
{
    canvas_panel(canvas, PANEL_HAND, phrase("qwirkle.panel.supply", NULL),
                 (Point){FORMS * SLOT, COLOURS * SLOT});
    for (int pick = 1; pick <= TILES; pick++) {
        Tile tile = qwirkle_pick_tile(display->view, pick);
        if (tile != NO_TILE)
            draw_pick(display, canvas, pick, slot_centre(tile_form(tile), tile_colour(tile)));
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
    Display display = display_of(view, scene);
    qwirkle_draw_table(&display, canvas);
    if (display.view->hand.count)
        draw_hand(&display, canvas);
    else if (display.tappable)
        draw_supply(&display, canvas);
    if (display.view->common.on_turn)
        draw_unseen(display.view, canvas);
}

/* The table in characters, three to a square. "qwirkle.legend" explains the letters. */

static void end_line(GString *out)
{
    while (out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void diagram_columns(Area area, GString *out)
{
    g_string_append(out, "   ");
    for (int x = area.least.x; x <= area.most.x; x++) {
        SquareName column = square_column_name(x);
        g_string_append_printf(out, "%-3s", column.text);
    }
    end_line(out);
}

static void diagram_row(const Display *display, int y, Language language, GString *out)
{
    SquareName row = square_row_name(y);
    /* Always two digits: one alone would read as a number in the hand. */
    g_string_append_printf(out, "%s%s ", row.text[1] ? "" : "0", row.text);
    for (int x = display->area.least.x; x <= display->area.most.x; x++) {
        Tile tile = NO_TILE;
        Shown shown = display_square(display, (Square){x, y}, &tile);
        if (shown == SHOWN_EMPTY)
            g_string_append(out, ".  ");
        else
            g_string_append_printf(
                out, "%c%c%c",
                lexicon_letter("qwirkle/colour letters", language, tile_colour(tile)),
                lexicon_letter("qwirkle/form letters", language, tile_form(tile)),
                shown == SHOWN_LYING ? ' ' : '*');
    }
    end_line(out);
}

void qwirkle_write_diagram(const View *view, const Scene *scene, Language language, GString *out)
{
    Display display = display_of(view, scene);
    diagram_columns(display.area, out);
    for (int y = display.area.least.y; y <= display.area.most.y; y++)
        diagram_row(&display, y, language, out);
    diagram_columns(display.area, out);
}
