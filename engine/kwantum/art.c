#include "engine/kwantum/art.h"

#include "engine/kwantum/names.h"

#define DARK RGB(0x1d1b20)
#define WHITE RGB(0xffffff)
#define EDGE RGB(0x77737c) /* shows beside a white strip by day and a black one by night */
#define PULL RGB(0x2f7df6)
#define PUSH RGB(0xe5342b)

enum { HALF = PIECE_WIDTH / 2, STRIP = 9, STRIP_REACH = 13, RING = 18, DOT = 12 };

typedef struct {
    Ink fill, text;
} Colour;

static const Colour COLOURS[VALUES + 1] = {
    [1] = {RGB(0xd62f2f), WHITE}, [2] = {RGB(0xf68b1f), DARK},  [3] = {RGB(0xfcd91e), DARK},
    [4] = {RGB(0x23853c), WHITE}, [5] = {RGB(0x1c6fd1), WHITE}, [6] = {RGB(0x8039ad), WHITE},
};
enum { YELLOW = 3, PURPLE = 6 };

/* The point that lies `out` from `centre` towards a side, and `across` to the right of that. */
static Point towards(Point centre, Side side, float out, float across)
{
    Square way = heading_offset(2 * (int)side);
    return (Point){centre.x + way.x * out - way.y * across,
                   centre.y + way.y * out + way.x * across};
}

static Point on_piece(Side side, float out, float across)
{
    return towards((Point){0}, side, out, across);
}

static void draw_bar(Canvas *canvas, Point centre, Side side, float from, float to,
                     float half_width, Paint paint)
{
    Point a = towards(centre, side, from, -half_width), b = towards(centre, side, to, half_width);
    canvas_rect(canvas, (Point){MIN(a.x, b.x), MIN(a.y, b.y)},
                (Point){ABS(a.x - b.x), ABS(a.y - b.y)}, 0, paint);
}

static void draw_triangle(Canvas *canvas, const Look *look, Side side)
{
    float edge = HALF + look->bleed;
    Colour colour = COLOURS[side_colour(look->rules, look->piece, look->facing, side)];
    Point corners[] = {{0, 0}, on_piece(side, edge, -edge), on_piece(side, edge, edge)};
    canvas_polygon(canvas, corners, 3, (Paint){colour.fill});
}

/* The strip holds the sign, and the triangle under it shows at its ends. */
static void draw_pole(Canvas *canvas, const Look *look, Side side)
{
    bool plus = side == look->facing;
    Point sign = on_piece(side, HALF - STRIP / 2.0F, 0);
    Paint ink = {plus ? DARK : WHITE};
    draw_bar(canvas, (Point){0}, side, HALF - STRIP, HALF + look->bleed, STRIP_REACH,
             (Paint){plus ? WHITE : DARK});
    draw_bar(canvas, sign, EAST, -3.5F, 3.5F, 0.9F, ink);
    if (plus)
        draw_bar(canvas, sign, NORTH, -3.5F, 3.5F, 0.9F, ink);
}

static void draw_neutral(Canvas *canvas, const Look *look, Side side)
{
    int colour = side_colour(look->rules, look->piece, look->facing, side);
    canvas_text(canvas, on_piece(side, (HALF + RING) / 2.0F, 0), 12, COLOURS[colour].text,
                (char[]){(char)('0' + colour), '\0'});
}

/* Arrowheads on the ring point the way that the piece turns. */
static void draw_ring(Canvas *canvas, bool black)
{
    float way = black ? -1 : 1, middle = (RING + DOT) / 2.0F;
    Ink ink = black ? WHITE : DARK;
    canvas_circle(canvas, (Point){0}, RING - 0.5F, (Paint){black ? DARK : WHITE, DARK, 0.6F});
    for (Side side = 0; side < SIDES; side++) {
        Point head[] = {on_piece(side, middle - 2.2F, -2 * way),
                        on_piece(side, middle - 0.3F, 2.4F * way),
                        on_piece(side, middle + 1.8F, -2 * way)};
        canvas_polygon(canvas, head, 3, (Paint){ink});
    }
}

static void draw_look(Canvas *canvas, const void *subject)
{
    const Look *look = subject;
    for (Side side = 0; side < SIDES; side++)
        draw_triangle(canvas, look, side);
    for (Side side = 0; side < SIDES; side++)
        (is_pole(look->facing, side) ? draw_pole : draw_neutral)(canvas, look, side);
    if (!look->bleed)
        draw_bar(canvas, (Point){0}, NORTH, -HALF, HALF, HALF, (Paint){.stroke = EDGE, .width = 1});

    Colour set = COLOURS[is_purple(look->piece) ? PURPLE : YELLOW];
    draw_ring(canvas, look->black);
    canvas_circle(canvas, (Point){0}, DOT, (Paint){set.fill, look->black ? WHITE : DARK, 0.6F});
    canvas_words(canvas, (Point){0}, 13, set.text, kwantum_name_code(look->piece));
}

int kwantum_piece_symbol(Canvas *canvas, Look look)
{
    char name[32];
    int colours = 0; /* the options choose some of them */
    for (Side side = 0; side < SIDES; side++)
        colours = 10 * colours + side_colour(look.rules, look.piece, look.facing, side);
    g_snprintf(name, sizeof name, "k%d-%d%d-%d%s", look.piece, look.facing, look.black, colours,
               look.bleed ? "-cut" : "");
    return canvas_symbol(canvas, name, draw_look, &look);
}

void kwantum_draw_piece(Canvas *canvas, Look look, Point centre, float scale)
{
    canvas_stamp(canvas, kwantum_piece_symbol(canvas, look), centre, 0, scale);
}

/* Two arrowheads that meet. */
static void draw_attraction(Canvas *canvas, Point middle, Side side)
{
    Point corners[] = {towards(middle, side, -6, -11), towards(middle, side, -6, 11),
                       towards(middle, side, 6, -11), towards(middle, side, 6, 11)};
    canvas_polygon(canvas, corners, 4, (Paint){PULL});
}

/* A spark between the poles. */
static void draw_opposition(Canvas *canvas, Point middle, Side side)
{
    Point zigzag[7];
    for (int i = 0; i < 7; i++)
        zigzag[i] = towards(middle, side, i % 2 ? 3 : -3, (float)(i - 3) * 6);
    canvas_line(canvas, zigzag, 7, (Paint){.stroke = PUSH, .width = 2.6F});
}

void kwantum_draw_tie(Canvas *canvas, Tie tie, int colour, Point from, Point to)
{
    Side side = to.x > from.x ? EAST : SOUTH;
    Point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    float gap = to.x - from.x + to.y - from.y - PIECE_WIDTH;
    if (tie == TIE_BOND) {
        draw_bar(canvas, middle, side, -gap / 2, gap / 2, 23, (Paint){INK_TEXT});
        draw_bar(canvas, middle, side, -gap / 2, gap / 2, 20, (Paint){COLOURS[colour].fill});
        return;
    }
    bool pulls = tie == TIE_ATTRACTION;
    if (gap > PIECE_WIDTH)
        canvas_line(canvas, (Point[]){towards(from, side, HALF, 0), towards(to, side, -HALF, 0)}, 2,
                    (Paint){.stroke = pulls ? PULL : PUSH, .width = 2, .dashed = !pulls});
    else /* this keeps the mark clear of the frames around pieces */
        draw_bar(canvas, middle, side, -5.5F, 5.5F, pulls ? 14 : 21, (Paint){INK_PAPER});
    (pulls ? draw_attraction : draw_opposition)(canvas, middle, side);
}

static Colour seat_colour(const Rules *rules, int seat)
{
    if (rules->variant == VARIANT_SPINFIELD)
        return seat == 1 ? (Colour){WHITE, DARK} : (Colour){DARK, WHITE};
    return COLOURS[seat == 1 ? YELLOW : PURPLE];
}

typedef struct {
    Colour colour;
    bool round;
} Badge;

/* Its two outlines set it off from any piece. */
static void draw_badge(Canvas *canvas, const void *subject)
{
    const Badge *badge = subject;
    const float half = 10.5F;
    Colour colour = badge->colour;
    const Paint paints[] = {{colour.fill, colour.text == DARK ? WHITE : DARK, 4},
                            {colour.fill, colour.text, 1.5F}};
    for (size_t i = 0; i < G_N_ELEMENTS(paints); i++) {
        if (badge->round)
            canvas_circle(canvas, (Point){0, 0}, half + 1, paints[i]);
        else
            draw_bar(canvas, (Point){0, 0}, NORTH, -half, half, half, paints[i]);
    }
}

static void stamp_badge(Canvas *canvas, const Rules *rules, int seat, Point centre, float scale)
{
    char name[16];
    Badge badge = {seat_colour(rules, seat), seat == 1};
    g_snprintf(name, sizeof name, "kb%d%d", seat, rules->variant == VARIANT_SPINFIELD);
    canvas_stamp(canvas, canvas_symbol(canvas, name, draw_badge, &badge), centre, 0, scale);
}

void kwantum_draw_points(Canvas *canvas, const Rules *rules, int seat, int points, Point centre)
{
    char number[12];
    g_snprintf(number, sizeof number, "%d", points);
    stamp_badge(canvas, rules, seat, centre, 1);
    canvas_text(canvas, centre, points < 10 ? 18 : 15, seat_colour(rules, seat).text, number);
}

void kwantum_draw_points_key(Canvas *canvas, const Rules *rules, Point centre)
{
    static const char *const CODES[2][2] = {
        {"kwantum.score.key.yellow", "kwantum.score.key.purple"},
        {"kwantum.score.key.white", "kwantum.score.key.black"}};
    for (int seat = 1; seat <= 2; seat++) {
        float left = centre.x + (seat == 1 ? -140.0F : 4);
        stamp_badge(canvas, rules, seat, (Point){left + 3, centre.y}, 0.6F);
        canvas_words(canvas, (Point){left + (seat == 1 ? 72 : 78), centre.y}, 14, INK_TEXT,
                     phrase(CODES[rules->variant == VARIANT_SPINFIELD][seat - 1], NULL));
    }
}

enum { KEY_ROW = 72, KEY_WIDTH = 340, KEY_TEXT = 245 };

static void draw_key_row(Canvas *canvas, int row, const char *code, Look left, Look right)
{
    float y = (row + 0.5F) * KEY_ROW;
    canvas_group(canvas, phrase(code, NULL), NULL);
    kwantum_draw_piece(canvas, left, (Point){SQUARE_WIDTH * 0.5F, y}, 1);
    kwantum_draw_piece(canvas, right, (Point){SQUARE_WIDTH * 1.5F, y}, 1);
    canvas_words(canvas, (Point){KEY_TEXT, y}, 15, INK_TEXT, phrase(code, NULL));
    canvas_group_end(canvas);
}

void kwantum_draw_key(Canvas *canvas, const Rules *rules)
{
    static const char *const CODES[TIES] = {NULL, "kwantum.key.bond", "kwantum.key.attraction",
                                            "kwantum.key.opposition"};
    /* Twins side by side bond in any set, since they are each other's mirror image. */
    static const Side FACINGS[TIES][2] = {{0}, {NORTH, NORTH}, {EAST, EAST}, {EAST, WEST}};
    const int piece = YELLOW - 1;
    canvas_panel(canvas, PANEL_AID, phrase("kwantum.panel.key", NULL),
                 (Point){KEY_WIDTH, (TIES - 1) * KEY_ROW});
    for (Tie tie = TIE_BOND; tie < TIES; tie++) {
        float y = (tie - 0.5F) * KEY_ROW;
        kwantum_draw_tie(canvas, tie, side_colour(rules, piece, NORTH, EAST),
                         (Point){SQUARE_WIDTH * 0.5F, y}, (Point){SQUARE_WIDTH * 1.5F, y});
        draw_key_row(canvas, (int)tie - 1, CODES[tie], (Look){rules, piece, FACINGS[tie][0], false},
                     (Look){rules, twin_of(piece), FACINGS[tie][1], true});
    }
}
