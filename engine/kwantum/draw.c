#include "engine/kwantum/draw.h"

#include "engine/kwantum/art.h"
#include "engine/kwantum/draft.h"
#include "engine/kwantum/field.h"
#include "engine/kwantum/motion.h"
#include "engine/kwantum/names.h"
#include "engine/kwantum/text.h"
#include "engine/typed/lexicon.h"

/* Stopping a pending move's effects at the step that a scene asks for. */

typedef struct {
    Snapshot *snapshot;
    int steps_left;
    Pieces concerned; /* by the move or any step */
} Stepper;

static void on_effect(const Effect *effect, void *data)
{
    Stepper *stepper = data;
    if (stepper->steps_left <= 0) {
        stepper->snapshot->midway |= effect->kind == EFFECT_REPEL || effect->kind == EFFECT_FREE;
        return;
    }
    stepper->steps_left--;
    stepper->concerned |= effect->pieces;
    stepper->snapshot->table = *effect->table;
    stepper->snapshot->marked = effect->pieces;
    if (effect->kind == EFFECT_REPEL)
        stepper->snapshot->marked |= kwantum_tied_to(effect->cause, TIE_OPPOSITION, effect->pieces);
}

static void step_through(const Kwantum *game, Action action, int steps, Snapshot *snapshot)
{
    Position position;
    Kwantum after;
    kwantum_position(game, &position);
    snapshot->marked = kwantum_make(&position, &action, &snapshot->table);
    Stepper stepper = {snapshot, steps, snapshot->marked};
    kwantum_play(&position, &action, &after, &(Listener){on_effect, &stepper});
    if (stepper.steps_left > 0)
        snapshot->marked = stepper.concerned;
}

void kwantum_snapshot(const Kwantum *game, const Scene *scene, Snapshot *snapshot)
{
    *snapshot = (Snapshot){&game->rules, game->table};
    for (int i = 0; i < scene->marked_count; i++) {
        Action action = action_of(&scene->marked[i]);
        snapshot->marked |= named_pieces(&action) | flipped_pieces(&action);
    }
    if (scene->pending)
        step_through(game, action_of(scene->pending), scene->step, snapshot);
    kwantum_find_ties(snapshot->rules, &snapshot->table, &snapshot->ties);
}

/* The fields and hands as panels, with whatever a draft lets the viewer tap. */

enum { KEY_BAND = 24 };             /* under the field, for the key to the points */
enum { EDGE = 22, EDGE_TEXT = 14 }; /* the band that holds the names of columns and rows */

typedef struct {
    Canvas *canvas;
    Snapshot snapshot;
    const Draft *draft;
    bool settled; /* a move is shown as made, so the pieces can't be tapped */
    bool names_squares;
    Pieces field;  /* the one being drawn... */
    Bounds bounds; /* ...and its squares */
} Drawing;

static const Paint MARKED = {.stroke = INK_MARK, .width = 3.5F};
static const Paint TARGET = {.stroke = INK_TARGET, .width = 3, .dashed = true};

static void draw_box(Canvas *canvas, Point centre, float width, Paint paint)
{
    canvas_rect(canvas, (Point){centre.x - width / 2, centre.y - width / 2}, (Point){width, width},
                5, paint);
}

static Point centre_of(const Drawing *drawing, Square square)
{
    Square at = square_minus(square, drawing->bounds.least);
    return (Point){EDGE + (at.x + 0.5F) * SQUARE_WIDTH, EDGE + (at.y + 0.5F) * SQUARE_WIDTH};
}

static bool drafts_on_field(const Drawing *drawing)
{
    return !drawing->settled && drawing->draft->piece != NO_PIECE &&
           holds(drawing->field, drawing->draft->piece);
}

/* The tap that a piece stands for, as a partner or as the square that it lies on. */
static const Tap *tap_on(const Drawing *drawing, int piece)
{
    for (guint i = 0; drafts_on_field(drawing) && i < drawing->draft->taps->len; i++) {
        const Tap *tap = draft_tap(drawing->draft, i);
        if (tap->kind == TAP_SQUARE && holds(drawing->snapshot.table.laid, piece)
                ? same_square(tap->square, drawing->snapshot.table.at[piece])
                : holds(tap->pieces, piece))
            return tap;
    }
    return NULL;
}

static bool is_pointed_out(const Drawing *drawing, int piece)
{
    const Draft *draft = drawing->draft;
    if (drawing->settled || draft->piece == NO_PIECE)
        return holds(drawing->snapshot.marked, piece);
    return piece == draft->piece || holds(draft->last.pieces, piece);
}

/* Whether the drafted piece has its square, and waits for a facing or a spin. */
static bool is_put_down(const Drawing *drawing)
{
    TapKind last = drawing->draft->last.kind;
    return !drawing->settled && (last == TAP_SQUARE || last == TAP_FACING);
}

static void draw_tappable(const Drawing *drawing, Look look, Point centre, json_t *label)
{
    const Tap *tap = tap_on(drawing, look.piece);
    PieceCode code = kwantum_piece_code(look.piece, LANGUAGE_EN);
    bool opens = !drawing->settled && holds(drawing->draft->openers, look.piece);
    if (tap)
        label = phrase("kwantum.label.tap", "{s:o, s:o}", "label", label, "tap",
                       tap->kind == TAP_SQUARE ? kwantum_label_tap(tap)
                                               : phrase("kwantum.tap.partner", NULL));
    canvas_group(drawing->canvas, label, tap ? tap->draft : opens ? code.text : NULL);
    bool has_left = is_put_down(drawing) && look.piece == drawing->draft->piece;
    if (!has_left)
        canvas_thing(drawing->canvas, code.text);
    kwantum_draw_piece(drawing->canvas, look, centre, has_left ? 0.5F : 1);
    if (tap || is_pointed_out(drawing, look.piece))
        draw_box(drawing->canvas, centre, PIECE_WIDTH + 6, tap ? TARGET : MARKED);
    canvas_group_end(drawing->canvas);
}

static void draw_lying(const Drawing *drawing, int piece)
{
    const Snapshot *snapshot = &drawing->snapshot;
    const Table *table = &snapshot->table;
    Look look = {snapshot->rules, piece, table->facing[piece], holds(table->black, piece)};
    if (drawing->settled && holds(snapshot->marked, piece))
        canvas_focus(drawing->canvas, centre_of(drawing, table->at[piece]));
    draw_tappable(drawing, look, centre_of(drawing, table->at[piece]),
                  kwantum_label_piece(snapshot->rules, table, &snapshot->ties, piece));
}

static void draw_grid(const Drawing *drawing, Point size)
{
    Canvas *canvas = drawing->canvas;
    Bounds bounds = drawing->bounds;
    const Paint line = {.stroke = INK_GRID, .width = 1};
    canvas_rect(canvas, (Point){EDGE, EDGE}, (Point){size.x - EDGE - 1, size.y - EDGE - 1}, 0,
                (Paint){INK_PAPER, INK_GRID, 1});
    for (int x = bounds.least.x; x <= bounds.most.x; x++) {
        float at = centre_of(drawing, (Square){x, 0}).x, left = at - SQUARE_WIDTH / 2.0F;
        canvas_text(canvas, (Point){at, EDGE / 2.0F}, EDGE_TEXT, INK_TEXT,
                    square_column_name(x).text);
        canvas_line(canvas, (Point[]){{left, EDGE}, {left, size.y - 1}}, 2, line);
    }
    for (int y = bounds.least.y; y <= bounds.most.y; y++) {
        float at = centre_of(drawing, (Square){0, y}).y, top = at - SQUARE_WIDTH / 2.0F;
        canvas_text(canvas, (Point){EDGE / 2.0F - 1, at}, EDGE_TEXT, INK_TEXT,
                    square_row_name(y).text);
        canvas_line(canvas, (Point[]){{EDGE, top}, {size.x - 1, top}}, 2, line);
    }
}

/* Corners count, since a piece can step diagonally. */
static bool is_near_a_piece(const Drawing *drawing, Square square)
{
    const Table *table = &drawing->snapshot.table;
    for (EACH_PIECE(piece, table->laid & drawing->field)) {
        Square apart = square_minus(square, table->at[piece]);
        if (ABS(apart.x) <= 1 && ABS(apart.y) <= 1)
            return true;
    }
    return false;
}

static void draw_square_names(const Drawing *drawing)
{
    const Table *table = &drawing->snapshot.table;
    for (int y = drawing->bounds.least.y; y <= drawing->bounds.most.y; y++) {
        for (int x = drawing->bounds.least.x; x <= drawing->bounds.most.x; x++) {
            Square square = {x, y};
            if (is_near_a_piece(drawing, square) &&
                piece_at(table, table->laid & drawing->field, square) == NO_PIECE)
                canvas_name_square(drawing->canvas, centre_of(drawing, square), SQUARE_WIDTH,
                                   square);
        }
    }
}

static void draw_ties(const Drawing *drawing)
{
    const Snapshot *snapshot = &drawing->snapshot;
    const Table *table = &snapshot->table;
    for (int i = 0; i < snapshot->ties.pair_count; i++) {
        const Pair *pair = &snapshot->ties.pairs[i];
        if (pair->tie != TIE_NONE && holds(drawing->field, pair->from))
            kwantum_draw_tie(
                drawing->canvas, pair->tie,
                side_colour(snapshot->rules, pair->from, table->facing[pair->from], pair->side),
                centre_of(drawing, table->at[pair->from]), centre_of(drawing, table->at[pair->to]));
    }
}

/* In the gap on the scoring piece's side of the pair, and at one end of that gap, where it hides no
 * pole. The ends alternate as on a chessboard, so that no two badges overlap. */
static Point place_of_points(const Drawing *drawing, const Pair *pair, int scoring)
{
    Square way = heading_offset(2 * pair->side), at = drawing->snapshot.table.at[scoring];
    if (scoring == pair->to)
        at = square_minus(at, way);
    Point centre = centre_of(drawing, at);
    float along = SQUARE_WIDTH / 2.0F, across = (at.x + at.y) % 2 ? 23 : -23;
    return way.x ? (Point){centre.x + along, centre.y + across}
                 : (Point){centre.x - across, centre.y + along};
}

static void draw_points(const Drawing *drawing, Point key)
{
    const Snapshot *snapshot = &drawing->snapshot;
    bool any = false;
    for (int i = 0; i < snapshot->ties.pair_count && !snapshot->midway; i++) {
        const Pair *pair = &snapshot->ties.pairs[i];
        PairScore worth =
            kwantum_pair_score(snapshot->rules, &snapshot->table, &snapshot->ties, pair);
        if (!worth.points || !holds(drawing->field, pair->from))
            continue;
        kwantum_draw_points(drawing->canvas, snapshot->rules, worth.seat, worth.points,
                            place_of_points(drawing, pair, worth.piece));
        any = true;
    }
    if (any)
        kwantum_draw_points_key(drawing->canvas, snapshot->rules, key);
}

static void draw_target(const Drawing *drawing, const Tap *tap)
{
    Point centre = centre_of(drawing, tap->square);
    canvas_group(drawing->canvas, kwantum_label_tap(tap), tap->draft);
    draw_box(drawing->canvas, centre, PIECE_WIDTH - 4, (Paint){INK_PAPER, INK_TARGET, 3, true});
    canvas_text(drawing->canvas, centre, 15, INK_TEXT, square_name(tap->square).text);
    canvas_group_end(drawing->canvas);
}

static bool shows_black(const Drawing *drawing, const Action *action)
{
    return action->kind == ACTION_PUT ? holds(drawing->snapshot.table.black, action->piece)
                                      : is_laid_black(action);
}

static void draw_put_down(const Drawing *drawing)
{
    const Action *action = &drawing->draft->last.action;
    Point centre = centre_of(drawing, action->square);
    Look look = {drawing->snapshot.rules, action->piece, action->facing,
                 shows_black(drawing, action)};
    canvas_group(drawing->canvas, NULL, NULL);
    canvas_thing(drawing->canvas, kwantum_piece_code(action->piece, LANGUAGE_EN).text);
    kwantum_draw_piece(drawing->canvas, look, centre, 1);
    draw_box(drawing->canvas, centre, PIECE_WIDTH + 6, MARKED);
    canvas_group_end(drawing->canvas);
}

static void draw_targets(const Drawing *drawing)
{
    const Draft *draft = drawing->draft;
    for (guint i = 0; i < draft->taps->len; i++) {
        const Tap *tap = draft_tap(draft, i);
        if (tap->kind == TAP_SQUARE &&
            piece_at(&drawing->snapshot.table, drawing->field, tap->square) == NO_PIECE)
            draw_target(drawing, tap);
    }
    if (is_put_down(drawing))
        draw_put_down(drawing);
}

/* A square of margin, and more where a block can be put further out. */
static Bounds bounds_to_draw(const Drawing *drawing)
{
    const Table *table = &drawing->snapshot.table;
    Bounds bounds = bounds_with_margin(kwantum_bounds(table, table->laid & drawing->field));
    for (guint i = 0; drafts_on_field(drawing) && i < drawing->draft->taps->len; i++)
        if (draft_tap(drawing->draft, i)->kind == TAP_SQUARE)
            bounds = bounds_with(bounds, draft_tap(drawing->draft, i)->square);
    return bounds;
}

static void draw_field(Drawing *drawing, Pieces field, const char *title)
{
    drawing->field = field;
    drawing->bounds = bounds_to_draw(drawing);
    Point corner = centre_of(drawing, drawing->bounds.most);
    Point size = {corner.x + SQUARE_WIDTH / 2.0F + 1, corner.y + SQUARE_WIDTH / 2.0F + 1};
    bool has_pairs = count_pieces(drawing->snapshot.table.laid & field) > 1;
    float width = has_pairs ? MAX(size.x, POINTS_KEY_WIDTH) : size.x;
    canvas_panel(drawing->canvas, PANEL_TABLE, phrase(title, NULL),
                 (Point){width, size.y + KEY_BAND});
    canvas_grid(drawing->canvas, centre_of(drawing, (Square){0}), SQUARE_WIDTH);
    draw_grid(drawing, size);
    if (drawing->names_squares)
        draw_square_names(drawing);
    for (EACH_PIECE(piece, drawing->snapshot.table.laid & field))
        draw_lying(drawing, piece);
    canvas_group(drawing->canvas, NULL, NULL);
    canvas_thing(drawing->canvas, KWANTUM_MARKS);
    draw_ties(drawing);
    canvas_group_end(drawing->canvas);
    if (drafts_on_field(drawing))
        draw_targets(drawing);
    canvas_group(drawing->canvas, NULL, NULL);
    canvas_thing(drawing->canvas, KWANTUM_MARKS);
    draw_points(drawing, (Point){width / 2, size.y + KEY_BAND / 2.0F});
    canvas_group_end(drawing->canvas);
}

static Point place_in_row(int index)
{
    return (Point){(index + 0.5F) * SQUARE_WIDTH, SQUARE_WIDTH / 2.0F};
}

static void start_row(Canvas *canvas, PanelRole role, const char *title, int count)
{
    canvas_panel(canvas, role, phrase(title, NULL), (Point){count * SQUARE_WIDTH, SQUARE_WIDTH});
}

/* In domino a piece in hand shows the spin that its twin leaves it. */
static void draw_hand(const Drawing *drawing, int seat, PanelRole role, const char *title)
{
    const Table *table = &drawing->snapshot.table;
    Pieces hand = set_of_seat(seat) & ~table->laid;
    if (!hand)
        return;
    start_row(drawing->canvas, role, title, count_pieces(hand));
    int index = 0;
    for (EACH_PIECE(piece, hand)) {
        int twin = twin_of(piece);
        bool black = holds(table->laid, twin) ? !holds(table->black, twin) : is_purple(piece);
        draw_tappable(drawing, (Look){drawing->snapshot.rules, piece, NORTH, black},
                      place_in_row(index++),
                      phrase("kwantum.label.in_hand", "{s:o}", "piece", kwantum_name_piece(piece)));
    }
}

/* Hands are open. The opponent's is an aid, so that a mail shows only the reader's own. */
static void draw_hands(const Drawing *drawing, int viewer)
{
    static const char *const TITLES[] = {"kwantum.panel.yellow_hand", "kwantum.panel.purple_hand"};
    if (viewer)
        draw_hand(drawing, viewer, PANEL_HAND, "kwantum.panel.hand");
    for (int seat = 1; seat <= 2; seat++)
        if (seat != viewer)
            draw_hand(drawing, seat, PANEL_AID, TITLES[seat - 1]);
}

/* The piece in each facing or spin that is on offer. */
static void draw_looks(const Drawing *drawing)
{
    const Draft *draft = drawing->draft;
    TapKind kind = draft->taps->len ? draft_tap(draft, 0)->kind : TAP_PIECE;
    if (kind != TAP_FACING && kind != TAP_SPIN)
        return;
    start_row(drawing->canvas, PANEL_HAND,
              kind == TAP_FACING ? "kwantum.panel.facings" : "kwantum.panel.spins",
              (int)draft->taps->len);
    for (guint i = 0; i < draft->taps->len; i++) {
        const Tap *tap = draft_tap(draft, i);
        const Action *action = &tap->action;
        bool black = shows_black(drawing, action);
        canvas_group(drawing->canvas, kwantum_label_tap(tap), tap->draft);
        kwantum_draw_piece(drawing->canvas,
                           (Look){drawing->snapshot.rules, action->piece, action->facing, black},
                           place_in_row((int)i), 1);
        draw_box(drawing->canvas, place_in_row((int)i), PIECE_WIDTH + 6, TARGET);
        canvas_group_end(drawing->canvas);
    }
}

void kwantum_draw(const View *view, const Scene *scene, Canvas *canvas)
{
    const KwantumView *seen = kwantum_view(view);
    g_auto(Draft) draft;
    kwantum_read_draft(seen, scene->draft, &draft);
    Scene shown = *scene;
    Move drafted = move_of(&draft.last.action);
    if (!shown.pending && draft.complete)
        shown.pending = &drafted;

    Drawing drawing = {canvas, .draft = &draft, .settled = shown.pending != NULL,
                       .names_squares = scene->names_squares};
    kwantum_snapshot(&seen->game, &shown, &drawing.snapshot);
    if (has_two_fields(&seen->game.rules)) {
        draw_field(&drawing, YELLOW_SET, "kwantum.panel.yellow_field");
        draw_field(&drawing, PURPLE_SET, "kwantum.panel.purple_field");
    } else {
        draw_field(&drawing, ALL_PIECES, "kwantum.panel.field");
    }
    draw_looks(&drawing);
    draw_hands(&drawing, seen->seat);
    kwantum_draw_key(canvas, &seen->game.rules);
}

/* The fields in characters. A piece takes three lines, and its ties stand in the gaps:
 *
 *             M       N
 *             +       2
 *     50   2 Y3w 4=+ P4b -
 *             -       5
 *
 * The spin is joined to the name, so that no line of it reads as a move when a reply quotes it. */

enum { CELL_WIDTH = 8, CELL_HEIGHT = 4, EDGE_WIDTH = 6, EDGE_HEIGHT = 2 };
enum { PAGE_WIDTH = PIECES * CELL_WIDTH + 2 * EDGE_WIDTH + 4 };
enum { PAGE_HEIGHT = PIECES * CELL_HEIGHT + 2 * EDGE_HEIGHT + 2 };

typedef struct {
    char lines[PAGE_HEIGHT][PAGE_WIDTH];
    Bounds bounds; /* with the margin, whose squares are narrower */
} Page;

/* Where a square's middle is, as column and line. */
static Square middle_of(const Page *page, Square square)
{
    Square at = square_minus(square, page->bounds.least);
    int column = 3 + at.x * CELL_WIDTH, line = at.y * CELL_HEIGHT;
    column += at.x == 0 ? 2 : square.x == page->bounds.most.x ? -2 : 0;
    line += at.y == 0 ? 1 : square.y == page->bounds.most.y ? -1 : 0;
    return (Square){column, line};
}

static void put_text(Page *page, int column, int line, const char *text)
{
    memcpy(&page->lines[line][column], text, strlen(text));
}

static void put_beside(Page *page, Square middle, Side side, int distance, char mark)
{
    Square way = heading_offset(2 * (int)side);
    page->lines[middle.y + way.y * distance][middle.x + way.x * (distance + 2)] = mark;
}

static void put_grid(Page *page)
{
    for (int y = page->bounds.least.y; y <= page->bounds.most.y; y++) {
        for (int x = page->bounds.least.x; x <= page->bounds.most.x; x++) {
            Square middle = middle_of(page, (Square){x, y});
            put_text(page, middle.x, 0, square_column_name(x).text);
            put_text(page, 0, middle.y, square_row_name(y).text);
            put_text(page, middle.x, middle.y, ".");
        }
    }
}

static void put_piece(Page *page, const Snapshot *snapshot, int piece, Language language)
{
    Square middle = middle_of(page, snapshot->table.at[piece]);
    Side facing = snapshot->table.facing[piece];
    PieceCode code = kwantum_piece_code(piece, language);
    code.text[2] =
        lexicon_letter("kwantum/spin letters", language, holds(snapshot->table.black, piece));
    put_text(page, middle.x - 1, middle.y, code.text);
    if (holds(snapshot->marked, piece)) {
        put_text(page, middle.x - 2, middle.y, "[");
        put_text(page, middle.x + 2, middle.y, "]");
    }
    for (Side side = 0; side < SIDES; side++) {
        int colour = side_colour(snapshot->rules, piece, facing, side);
        put_beside(page, middle, side, 1,
                   (char)(is_pole(facing, side) ? "+-"[side != facing] : '0' + colour));
    }
}

static void put_ties(Page *page, const Snapshot *snapshot, Pieces field)
{
    static const char MARKS[TIES] = {' ', '=', '~', '!'};
    for (int i = 0; i < snapshot->ties.pair_count; i++) {
        const Pair *pair = &snapshot->ties.pairs[i];
        if (!holds(field, pair->from))
            continue;
        put_beside(page, middle_of(page, snapshot->table.at[pair->from]), pair->side, 2,
                   MARKS[pair->tie]);
        put_beside(page, middle_of(page, snapshot->table.at[pair->to]), opposite(pair->side), 2,
                   MARKS[pair->tie]);
    }
}

static void write_page(const Page *page, GString *out)
{
    for (int line = 0; line <= middle_of(page, page->bounds.most).y; line++) {
        int length = PAGE_WIDTH;
        while (length && page->lines[line][length - 1] == ' ')
            length--;
        g_string_append_c(g_string_append_len(out, page->lines[line], length), '\n');
    }
}

static void diagram_field(const Snapshot *snapshot, Pieces field, Language language, GString *out)
{
    Pieces lying = snapshot->table.laid & field;
    Page page = {.bounds = bounds_with_margin(kwantum_bounds(&snapshot->table, lying))};
    memset(page.lines, ' ', sizeof page.lines);
    put_grid(&page);
    for (EACH_PIECE(piece, lying))
        put_piece(&page, snapshot, piece, language);
    put_ties(&page, snapshot, field);
    write_page(&page, out);
}

void kwantum_write_diagram(const View *view, const Scene *scene, Language language, GString *out)
{
    Snapshot snapshot;
    kwantum_snapshot(&kwantum_view(view)->game, scene, &snapshot);
    diagram_field(&snapshot, field_of(snapshot.rules, 0), language, out);
    if (has_two_fields(snapshot.rules))
        diagram_field(&snapshot, PURPLE_SET, language, g_string_append_c(out, '\n'));
}
