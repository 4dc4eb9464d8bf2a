/* First each shape becomes a copy of a sprite, at a whole pixel. The palette is chosen from the
 * sprites' colours as they look on paper. Then the copies are painted in order, straight in places
 * of that palette, so that no step has to look at every pixel. */
#include "daemon/view/raster.h"

#include <math.h>
#include <string.h>

#include "daemon/view/sprite.h"

/* A sprite in one picture. */
typedef struct {
    const Sprite *sprite;
    guint uses;
    guint8 on_paper[]; /* the place of each shade */
} Stencil;

typedef struct {
    int x, y;
} Pixel;

/* The grid differs with every table. So a long rectangle or straight line is painted short, and its
 * `middle` column and row are repeated `extra` more times. */
typedef struct {
    Pixel middle, extra;
} Stretch;

typedef struct {
    Stencil *stencil;
    Pixel at;
    Stretch stretch;
} Copy;

/* From shapes to copies. */

typedef struct {
    Raster *raster;
    const Canvas *canvas;
    const Locale *locale;
    double scale;
    Point origin; /* of the panel */
} Layout;

/* cairo's own precision. It makes motifs equal that differ only by a rounding error. */
static double snapped(double pixels)
{
    return round(pixels * 256) / 256;
}

static Stencil *stencil_for(const Raster *raster, const Motif *motif)
{
    const Sprite *sprite = sprite_get(motif);
    Stencil *stencil = g_hash_table_lookup(raster->stencils, sprite);
    if (stencil) {
        sprite_unref(sprite);
        return stencil;
    }
    stencil = g_malloc0(sizeof *stencil + sprite->shade_count);
    stencil->sprite = sprite;
    g_hash_table_insert(raster->stencils, (void *)sprite, stencil);
    return stencil;
}

static void stencil_free(void *stencil)
{
    sprite_unref(((Stencil *)stencil)->sprite);
    g_free(stencil);
}

static bool reaches(const Copy *copy, int width, int top, int bottom)
{
    const Sprite *sprite = copy->stencil->sprite;
    Pixel extra = copy->stretch.extra;
    return copy->at.y + sprite->top < bottom && copy->at.y + sprite->bottom + extra.y > top &&
           copy->at.x + sprite->left < width && copy->at.x + sprite->right + extra.x > 0;
}

static void add_copy(const Raster *raster, Copy copy)
{
    if (!reaches(&copy, raster->width, 0, raster->height))
        return;
    copy.stencil->uses++;
    g_array_append_val(raster->copies, copy);
}

/* Puts the motif's 0,0 on `at` in the panel. */
static void add_motif(const Layout *layout, Motif motif, Point at, Stretch stretch)
{
    double x = snapped(((double)layout->origin.x + at.x) * layout->scale);
    double y = snapped(((double)layout->origin.y + at.y) * layout->scale);
    motif.at = (Point){(float)(x - floor(x)), (float)(y - floor(y))};
    motif.scale *= (float)layout->scale;
    motif.locale = layout->locale;
    add_copy(layout->raster,
             (Copy){stencil_for(layout->raster, &motif), {(int)floor(x), (int)floor(y)}, stretch});
}

/* Takes whole pixels out of a length, and returns how many. Its two ends of `end` each stay. */
static int shorten(float *length, float end, double scale)
{
    enum { SPARE = 6 };
    double pixels = snapped(*length * scale);
    int extra = (int)MAX(0, pixels - ceil(2 * end * scale) - SPARE);
    *length = (float)((pixels - extra) / scale);
    return extra;
}

static Stretch shorten_both(Point *size, const Shape *shape, double scale)
{
    float end = shape->radius + shape->paint.width;
    Pixel extra = {shorten(&size->x, end, scale), shorten(&size->y, end, scale)};
    return (Stretch){{(int)(size->x * scale / 2), (int)(size->y * scale / 2)}, extra};
}

static void add_figure(const Layout *layout, const Shape *shape)
{
    Shape moved = *shape;
    moved.at = (Point){0};
    moved.first_point = 0;
    Point at = shape->at;
    g_autofree Point *points = g_new(Point, shape->points);
    for (guint i = 0; i < shape->points; i++) {
        Point point = g_array_index(layout->canvas->points, Point, shape->first_point + i);
        at = i ? at : point;
        points[i] = (Point){point.x - at.x, point.y - at.y};
    }
    bool is_upright_line =
        shape->kind == SHAPE_LINE && shape->points == 2 && (points[1].x == 0 || points[1].y == 0);
    Stretch stretch = {0};
    if (!shape->paint.dashed && (shape->kind == SHAPE_RECT || is_upright_line))
        stretch = shorten_both(is_upright_line ? &points[1] : &moved.size, shape, layout->scale);
    add_motif(layout, (Motif){&moved, 1, points, .scale = 1}, at, stretch);
}

/* The sprite's 0,0 is the start of the letter's baseline. */
static Stencil *letter_for(const Layout *layout, const Shape *text, const char *letter)
{
    char alone[8] = {0};
    memcpy(alone, letter, (size_t)(g_utf8_next_char(letter) - letter));
    float size = (float)(text->radius * layout->scale);
    Shape shape = {
        SHAPE_TEXT, {text->paint.fill}, {0, -LOOK_BASELINE * size}, .radius = size, .text = alone};
    return stencil_for(layout->raster, &(Motif){&shape, 1, .scale = 1});
}

/* There are many names of squares and few letters, so each letter is a sprite. */
static void add_text(const Layout *layout, const Shape *shape)
{
    g_autofree char *text = painter_text(shape, layout->locale);
    g_autofree Stencil **letters = g_new(Stencil *, strlen(text));
    double x = ((double)layout->origin.x + shape->at.x) * layout->scale;
    double y =
        ((double)layout->origin.y + shape->at.y + LOOK_BASELINE * shape->radius) * layout->scale;
    size_t count = 0;
    for (const char *letter = text; *letter; letter = g_utf8_next_char(letter)) {
        letters[count] = letter_for(layout, shape, letter);
        x -= letters[count++]->sprite->text_width / 2;
    }
    for (size_t i = 0; i < count; i++) {
        double width = letters[i]->sprite->text_width;
        Pixel at = {(int)floor(x + 0.5) - (int)floor(0.5 - width / 2), (int)floor(y + 0.5)};
        add_copy(layout->raster, (Copy){letters[i], at});
        x += width;
    }
}

static void add_stamp(const Layout *layout, const Shape *stamp)
{
    const Shapes *shapes = &g_array_index(layout->canvas->symbols, Symbol, stamp->symbol).shapes;
    Motif motif = {shapes->at, shapes->count, (const Point *)(void *)layout->canvas->points->data,
                   .scale = stamp->scale, .quarters = stamp->quarters};
    add_motif(layout, motif, stamp->at, (Stretch){0});
}

static void add_shape(const Layout *layout, const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_GROUP:
    case SHAPE_GROUP_END:
        break;
    case SHAPE_TEXT:
        if (shape->radius > 0 && shape->paint.fill != INK_NONE)
            add_text(layout, shape);
        break;
    case SHAPE_STAMP:
        if (shape->scale != 0)
            add_stamp(layout, shape);
        break;
    default:
        add_figure(layout, shape);
    }
}

/* Choosing the palette. */

/* `over` is a shade's colour, and the other two are 0xrrggbb. */
static guint32 blend(guint32 over, guint32 under)
{
    guint32 clear = 255 - (over >> 24);
    guint32 outer = (under & 0xff00ff) * clear + 0x800080, green = (under >> 8 & 255) * clear + 128;
    outer = (outer + (outer >> 8 & 0xff00ff)) >> 8 & 0xff00ff; /* divides red and blue by 255 */
    return (over & 0xffffff) + outer + ((green + (green >> 8)) & 0xff00);
}

static void add_colour(GArray *colours, Ink ink)
{
    guint32 colour = look_colour(ink);
    if (ink != INK_NONE)
        g_array_append_val(colours, colour);
}

static void add_colours(GArray *colours, const Shapes *shapes)
{
    for (guint i = 0; i < shapes->count; i++) {
        add_colour(colours, shapes->at[i].paint.fill);
        add_colour(colours, shapes->at[i].paint.stroke);
    }
}

/* Paper comes first, and so gets this place. */
enum { PAPER_PLACE = 0 };

static GArray *flat_colours(const Canvas *canvas)
{
    GArray *colours = g_array_new(false, false, sizeof(guint32));
    add_colour(colours, INK_PAPER);
    for (guint i = 0; i < canvas->symbols->len; i++)
        add_colours(colours, &g_array_index(canvas->symbols, Symbol, i).shapes);
    for (guint i = 0; i < canvas->panels->len; i++)
        add_colours(colours, &g_array_index(canvas->panels, Panel, i).shapes);
    return colours;
}

/* It goes by the copies and not by the table of stencils, whose order differs from run to run. */
static void choose_palette(const Raster *raster, const Canvas *canvas)
{
    guint32 paper = look_colour(INK_PAPER);
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    histogram_add(raster->histogram, paper, 1);
    for (guint i = 0; i < raster->copies->len; i++) {
        Stencil *stencil = g_array_index(raster->copies, Copy, i).stencil;
        if (!stencil->uses)
            continue;
        const Shade *shades = stencil->sprite->shades;
        for (guint n = 0; n < stencil->sprite->shade_count; n++)
            histogram_add(raster->histogram, blend(shades[n].colour, paper),
                          shades[n].pixels * stencil->uses);
        stencil->uses = 0;
        g_ptr_array_add(used, stencil);
    }
    g_autoptr(GArray) exact = flat_colours(canvas);
    histogram_choose(raster->histogram, exact);
    for (guint i = 0; i < used->len; i++) {
        Stencil *stencil = used->pdata[i];
        for (guint n = 0; n < stencil->sprite->shade_count; n++)
            stencil->on_paper[n] =
                histogram_place(raster->histogram, blend(stencil->sprite->shades[n].colour, paper));
    }
}

Raster *raster_new(const Spread *spread, double scale, const Canvas *canvas, const Locale *locale)
{
    Raster *raster = g_new(Raster, 1);
    *raster = (Raster){(int)ceil(spread->size.x * scale), (int)ceil(spread->size.y * scale),
                       histogram_new(), g_hash_table_new_full(NULL, NULL, NULL, stencil_free),
                       g_array_new(false, false, sizeof(Copy))};
    for (guint i = 0; i < spread->placed->len; i++) {
        const Placed *placed = &g_array_index(spread->placed, Placed, i);
        Layout layout = {raster, canvas, locale, scale};
        if (placed->caption.label)
            add_shape(&layout, &placed->caption);
        layout.origin = placed->at;
        for (guint n = 0; n < placed->panel->shapes.count; n++)
            add_shape(&layout, &placed->panel->shapes.at[n]);
    }
    choose_palette(raster, canvas);
    return raster;
}

void raster_free(Raster *raster)
{
    histogram_free(raster->histogram);
    g_hash_table_unref(raster->stencils);
    g_array_unref(raster->copies);
    g_free(raster);
}

/* Painting. */

static void paint_run(const Raster *raster, guint8 *pixels, int count, guint32 colour,
                      guint8 on_paper)
{
    if (count > 1 && colour >> 24 == 255) {
        memset(pixels, on_paper, (size_t)count);
        return;
    }
    for (int i = 0; i < count; i++) {
        if (pixels[i] == PAPER_PLACE || colour >> 24 == 255) {
            pixels[i] = on_paper;
            continue;
        }
        guint32 under = histogram_palette(raster->histogram)->colours[pixels[i]];
        pixels[i] = histogram_place(raster->histogram, blend(colour, under));
    }
}

static void paint_row(const Raster *raster, Copy copy, int row, guint8 *pixels)
{
    const Sprite *sprite = copy.stencil->sprite;
    const Shade *shades = sprite->shades;
    const Run *run = sprite->runs + sprite->row_starts[row - sprite->top];
    const Run *last = sprite->runs + sprite->row_starts[row - sprite->top + 1];
    int middle = copy.stretch.middle.x, extra = copy.stretch.extra.x, width = raster->width;
    for (; run < last; run++) {
        int start = run->x, end = run->x + run->length;
        start = MAX(0, copy.at.x + start + (start > middle ? extra : 0));
        end = MIN(width, copy.at.x + end + (end > middle ? extra : 0));
        if (start < end)
            paint_run(raster, pixels + start, end - start, shades[run->shade].colour,
                      copy.stencil->on_paper[run->shade]);
    }
}

static void paint_copy(const Raster *raster, const Copy *copy, const Band *band)
{
    const Sprite *sprite = copy->stencil->sprite;
    int middle = copy->stretch.middle.y, extra = copy->stretch.extra.y;
    int end = MIN(band->bottom, copy->at.y + sprite->bottom + extra);
    for (int y = MAX(band->top, copy->at.y + sprite->top); y < end; y++) {
        int row = y - copy->at.y;
        row = row > middle ? MAX(middle, row - extra) : row;
        if (row >= sprite->top && row < sprite->bottom) /* a shape without ink has no rows */
            paint_row(raster, *copy, row, band->pixels + (size_t)(y - band->top) * band->stride);
    }
}

void raster_paint(Raster *raster, const Band *band)
{
    for (int row = 0; row < band->bottom - band->top; row++)
        memset(band->pixels + (size_t)row * band->stride, PAPER_PLACE, (size_t)raster->width);
    for (guint i = 0; i < raster->copies->len; i++) {
        const Copy *copy = &g_array_index(raster->copies, Copy, i);
        if (reaches(copy, raster->width, band->top, band->bottom))
            paint_copy(raster, copy, band);
    }
}
