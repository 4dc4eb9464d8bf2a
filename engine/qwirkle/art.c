#include "engine/qwirkle/art.h"

#include <math.h>

#define STONE RGB(0x1b1e25)
#define STONE_EDGE RGB(0x565d6b) /* shows a tile on a dark page */

enum { TILE_SIDE = CANVAS_SQUARE - 3, MOST_POINTS = 8 };
enum { CIRCLE, CROSS, DIAMOND, SQUARE, STAR, CLOVER };
enum { RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE };

static const Ink INKS[COLOURS] = {RGB(0xf5403f), RGB(0xff9a1f), RGB(0xffec4a),
                                  RGB(0x2fcb72), RGB(0x3d9bff), RGB(0xc47dff)};

void qwirkle_draw_outline(Canvas *canvas, Point centre, float side, Paint paint)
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

void qwirkle_draw_tile(Canvas *canvas, Tile tile, Point centre, float scale)
{
    char name[] = {'q', (char)('1' + tile_colour(tile)), (char)('1' + tile_form(tile)), '\0'};
    canvas_stamp(canvas, canvas_symbol(canvas, name, draw_symbol, &tile), centre, 0, scale);
}
