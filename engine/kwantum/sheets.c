/* A set to print on both sides of a sheet and cut out. Sizes are in millimetres.
 *
 * All of it is centred, and within what both A4 and US Letter can print. */
#include "engine/kwantum/art.h"
#include "engine/kwantum/draw.h"
#include "engine/kwantum/setup.h"

enum { PAPER_WIDTH = 210, PAPER_HEIGHT = 297 };
enum { COLUMNS = 3, ROWS = PIECES / COLUMNS, WIDTH = 42, BLEED = 2, PITCH = 50, TOP = 58 };
enum { MARK_REACH = 8 };

#define INK RGB(0x000000)

/* Turning the sheet over on its long edge mirrors the columns. */
static Point centre_on_sheet(int piece, bool back)
{
    int column = piece % COLUMNS - 1, row = piece / COLUMNS;
    return (Point){PAPER_WIDTH / 2.0F + (back ? -column : column) * PITCH,
                   TOP + WIDTH / 2.0F + row * PITCH};
}

/* The lines run under the pieces, so they show in every gap however the sheet is cut up. */
static void draw_cut_marks(Canvas *canvas)
{
    const Paint line = {.stroke = INK, .width = 0.15F};
    const float half = WIDTH / 2.0F, reach = half + MARK_REACH;
    Point first = centre_on_sheet(0, false), last = centre_on_sheet(PIECES - 1, false);
    for (int edge = 0; edge < 2 * COLUMNS; edge++) {
        float x = centre_on_sheet(edge / 2, false).x + (edge % 2 ? half : -half);
        canvas_line(canvas, (Point[]){{x, first.y - reach}, {x, last.y + reach}}, 2, line);
    }
    for (int edge = 0; edge < 2 * ROWS; edge++) {
        float y = centre_on_sheet(edge / 2 * COLUMNS, false).y + (edge % 2 ? half : -half);
        canvas_line(canvas, (Point[]){{first.x - reach, y}, {last.x + reach, y}}, 2, line);
    }
}

static void draw_line_of_text(Canvas *canvas, float y, float size, json_t *words)
{
    canvas_words(canvas, (Point){PAPER_WIDTH / 2.0F, y}, size, INK, words);
}

static void draw_front_matter(Canvas *canvas, const Setup *setup)
{
    draw_line_of_text(canvas, 24, 6, phrase("kwantum.sheet.title", NULL));
    draw_line_of_text(canvas, 33, 3.2F, phrase("kwantum.sheet.print", NULL));
    draw_line_of_text(canvas, 38, 3.2F, phrase("kwantum.sheet.cut", NULL));
    draw_line_of_text(canvas, 43, 3.2F, phrase("kwantum.sheet.flip", NULL));
    draw_line_of_text(canvas, 264, 2.8F,
                      phrase("kwantum.sheet.credit", "{s:s}", "set", setup_option(setup, "set")));
    draw_line_of_text(canvas, 268.5F, 2.8F, phrase("kwantum.sheet.authors", NULL));
    draw_cut_marks(canvas);
}

static void draw_sheet(Canvas *canvas, const Setup *setup, const Rules *rules, bool back)
{
    const float scale = (float)WIDTH / PIECE_WIDTH;
    canvas_panel(canvas, PANEL_SHEET,
                 phrase(back ? "kwantum.sheet.back" : "kwantum.sheet.front", NULL),
                 (Point){PAPER_WIDTH, PAPER_HEIGHT});
    if (back)
        draw_line_of_text(canvas, 38, 3.2F, phrase("kwantum.sheet.other_side", NULL));
    else
        draw_front_matter(canvas, setup);
    for (int piece = 0; piece < PIECES; piece++)
        kwantum_draw_piece(canvas,
                           (Look){rules, piece, NORTH, is_purple(piece) != back, BLEED / scale},
                           centre_on_sheet(piece, back), scale);
}

void kwantum_draw_set(const Setup *setup, Canvas *canvas)
{
    Rules rules = {0};
    if (!kwantum_read_rules(setup, &rules, NULL))
        return; /* no game starts with such a set either, and starting one says why */
    draw_sheet(canvas, setup, &rules, false);
    draw_sheet(canvas, setup, &rules, true);
}
