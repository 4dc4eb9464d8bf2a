#include "daemon/view/picture.h"

#include "daemon/view/palette.h"
#include "daemon/view/sprite.h"
#include "engine/rng.h"
#include "tests/support/test.h"

#include <libxml/parser.h>
#include <png.h>

enum { RED = 0xd92b2b, PAPER = 0xf6f1e7, MARK = 0xc2410c };

#define DUTCH ((Locale){test_dutch()})

static void draw_tile(Canvas *canvas, const void *colour)
{
    canvas_rect(canvas, (Point){-19, -19}, (Point){38, 38}, 5, (Paint){RGB(0x1c1c20)});
    canvas_circle(canvas, (Point){0}, 12, (Paint){RGB(*(const int *)colour)});
}

static void add_tile(Canvas *canvas, int colour, Point at)
{
    g_autofree char *name = g_strdup_printf("t%x", colour);
    canvas_stamp(canvas, canvas_symbol(canvas, name, draw_tile, &colour), at, 0, 1);
}

static Canvas *table_of(Point size)
{
    Canvas *canvas = canvas_new();
    canvas_panel(canvas, PANEL_TABLE, phrase("general.may", NULL), size);
    return canvas;
}

/* 108 labelled tiles in six colours, twelve a row. */
static Canvas *full_table(void)
{
    const int colours[] = {RED, 0xf08a1d, 0xf2d230, 0x2fa84f, 0x2f7de1, 0x9a55d6};
    Canvas *canvas = table_of((Point){480, 400});
    for (int i = 0; i < 108; i++) {
        int row = i / 12;
        canvas_group(canvas, json_string("M50: orange diamond"), NULL);
        add_tile(canvas, colours[i * 5 % 7 % 6], (Point){20 + i % 12 * 40, 20 + row * 40});
        canvas_group_end(canvas);
    }
    canvas_words(canvas, (Point){240, 380}, 15, INK_MARK, phrase("general.march", NULL));
    return canvas;
}

static void assert_well_formed(const char *xml, size_t length)
{
    xmlDoc *document = xmlReadMemory(xml, (int)length, NULL, NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlFreeDoc(document);
}

static void assert_holds(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("%s\nlacks\n%s", text, part);
}

/* `expected` has ` for ". */
static void assert_table_holds(const Canvas *canvas, const SvgPage *page, const char *expected)
{
    json_auto_t *parts = picture_for_page(canvas, page, &DUTCH);
    const char *svg = field_text(json_array_get(json_object_get(parts, "tables"), 0), "svg");
    g_autofree char *part = g_strdelimit(g_strdup(expected), "`", '"');
    assert_well_formed(svg, strlen(svg));
    assert_holds(svg, part);
    assert_null(strstr(svg, "style"));
}

static void a_page_gets_classes_for_theme_inks_and_short_numbers(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){80.5F, 40});
    canvas_rect(canvas, (Point){0, -0.5F}, (Point){10.25F, 9.999F}, 0,
                (Paint){INK_PAPER, INK_MARK, 1});
    canvas_circle(canvas, (Point){-0.001F, 1.05F}, 3, (Paint){RGB(0x00ff0a), INK_GRID, 2, true});
    canvas_polygon(canvas, (Point[]){{0, 0}, {4, 0}, {4, 3}, {1, 1}}, 4, (Paint){RGB(0)});
    assert_table_holds(
        canvas, NULL,
        "<svg viewBox=`0 0 80.5 40` width=`81` height=`40` role=`group` aria-label=`mei`>");
    assert_table_holds(canvas, NULL,
                       "<rect y=`-.5` width=`10.25` height=`10` class=`f-paper s-mark`/>"
                       "<circle cx=`0` cy=`1.05` r=`3` class=`s-grid` fill=`#00ff0a`"
                       " stroke-width=`2` stroke-dasharray=`4 6`/>"
                       "<path d=`M0 0H4V3L1 1Z` fill=`#000000`/>");
}

static void lines_and_texts_that_are_alike_share_their_attributes(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){40, 40});
    for (int i = 1; i <= 3; i++)
        canvas_line(canvas, (Point[]){{i, 0}, {i, 9}}, 2, (Paint){0, INK_GRID, i < 3 ? 1 : 2});
    for (int i = 1; i <= 3; i++)
        canvas_text(canvas, (Point){i, 0}, 10, i < 3 ? INK_FAINT : INK_TEXT, "<");
    assert_table_holds(canvas, NULL,
                       "<path d=`M1 0V9M2 0V9` class=`s-grid`/>"
                       "<path d=`M3 0V9` class=`s-grid` stroke-width=`2`/>"
                       "<g font-size=`10` class=`f-faint` aria-hidden=`true`>"
                       "<text x=`1` y=`3.6`>&lt;</text><text x=`2` y=`3.6`>&lt;</text></g>"
                       "<text font-size=`10` class=`f-text` aria-hidden=`true` x=`3` y=`3.6`>");
}

static void a_group_with_a_draft_is_a_link_if_the_page_takes_taps(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){40, 40});
    canvas_group(canvas, json_string("\"<Zoë>"), "1 \"&<");
    canvas_stamp(canvas, canvas_symbol(canvas, "red", draw_tile, &(int){RED}), (Point){1, 2}, 3,
                 0.125F);
    canvas_group_end(canvas);
    assert_table_holds(canvas, &(SvgPage){"p", "?a&draft=", "#table"},
                       "<a href=`?a&amp;draft=1%20%22%26%3C#table` data-draft=`1 &quot;&amp;&lt;`"
                       " pointer-events=`all` aria-label=`&quot;&lt;Zoë&gt;`><use href=`#p_red`"
                       " transform=`translate(1 2) rotate(270) scale(.125)`/></a>");
    assert_table_holds(canvas, &(SvgPage){0}, "<g role=`img` aria-label=`&quot;&lt;Zoë&gt;`><use");
}

static const char *symbols_of_a_page(Canvas *canvas, json_t **parts)
{
    *parts = picture_for_page(canvas, NULL, &DUTCH);
    return field_text(*parts, "symbols");
}

static void a_symbol_that_one_page_left_out_is_whole_on_the_next(void **fixture)
{
    g_autoptr(Canvas) diagrams = canvas_new();
    canvas_symbol(diagrams, "left-out", draw_tile, &(int){RED});
    g_array_index(diagrams->symbols, Symbol, 0).shapes.count = 0;
    json_auto_t *parts = NULL;
    assert_null(strstr(symbols_of_a_page(diagrams, &parts), "left-out"));

    g_autoptr(Canvas) canvas = canvas_new();
    canvas_symbol(canvas, "left-out", draw_tile, &(int){RED});
    json_auto_t *next = NULL;
    assert_holds(symbols_of_a_page(canvas, &next), "<g id=\"_left-out\"><rect");
}

static void a_full_table_is_small(void **fixture)
{
    g_autoptr(Canvas) canvas = full_table();
    json_auto_t *parts = picture_for_page(canvas, &(SvgPage){"p"}, &DUTCH);
    const char *symbols = field_text(parts, "symbols");
    const json_t *table = json_array_get(json_object_get(parts, "tables"), 0);
    assert_well_formed(symbols, strlen(symbols));
    assert_holds(symbols, "<g id=\"p_td92b2b\"><rect");
    assert_in_range(strlen(symbols) + strlen(field_text(table, "svg")), 5000, 15000);
    g_autoptr(GBytes) png = picture_png(canvas, PANEL_TABLE, &DUTCH, NULL);
    assert_in_range(g_bytes_get_size(png), 2000, 40000);
}

static void a_file_has_its_colours_and_names_panels_that_stand_together(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){80, 40});
    canvas_panel(canvas, PANEL_HAND, json_string("secret"), (Point){500, 500});
    canvas_panel(canvas, PANEL_TABLE, phrase("general.june", NULL), (Point){40, 80});
    canvas_circle(canvas, (Point){0}, 1, (Paint){INK_TARGET});
    g_autoptr(GBytes) file = picture_svg(canvas, PANEL_TABLE, &DUTCH);
    const char *svg = g_bytes_get_data(file, NULL);
    assert_well_formed(svg, g_bytes_get_size(file));
    assert_holds(svg, "viewBox=\"0 0 160 120\"");
    assert_holds(svg, ">juni</text><g transform=\"translate(112 32)\"");
    assert_holds(svg, "<circle r=\"1\" fill=\"#0f766e\"/>");
    assert_null(strstr(svg, "class"));
    assert_null(strstr(svg, "secret"));
}

static void there_is_no_picture_without_a_panel(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){40, 40});
    assert_null(picture_svg(canvas, PANEL_HAND, &DUTCH));
    assert_null(picture_png(canvas, PANEL_HAND, &DUTCH, &(Point){0}));
    assert_null(picture_pdf(canvas, &DUTCH));
}

static void open_png(GBytes *file, png_image *image)
{
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(image, g_bytes_get_data(file, NULL),
                                                 g_bytes_get_size(file)));
    assert_int_equal(image->format, PNG_FORMAT_RGB_COLORMAP); /* a palette, and opaque */
}

static int colour_at(GBytes *file, int x, int y)
{
    png_image image;
    open_png(file, &image);
    image.format = PNG_FORMAT_RGB;
    g_autofree guint8 *pixels = g_malloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    const guint8 *pixel = pixels + 3 * (y * image.width + x);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void draw_pointer(Canvas *canvas, const void *unused)
{
    canvas_rect(canvas, (Point){5, -2}, (Point){4, 4}, 0, (Paint){RGB(PAPER + 1)});
}

static void a_png_has_twice_the_pixels_and_exact_colours(void **fixture)
{
    g_autoptr(Canvas) canvas = full_table();
    canvas_text(canvas, (Point){100, 380}, 20, INK_MARK, "█");
    canvas_stamp(canvas, canvas_symbol(canvas, "east", draw_pointer, NULL), (Point){20, 370}, 1, 2);
    Point shown = {0};
    g_autoptr(GBytes) file = picture_png(canvas, PANEL_TABLE, &DUTCH, &shown);
    assert_true(shown.x == 496 && shown.y == 416);
    assert_int_equal(colour_at(file, 991, 831), PAPER);
    assert_int_equal(colour_at(file, 2 * 28, 2 * 28), RED);
    assert_int_equal(colour_at(file, 2 * 108, 2 * 388), MARK);
    assert_int_equal(colour_at(file, 2 * 28, 2 * 392), PAPER + 1);
}

static void a_huge_table_gets_no_more_pixels(void **fixture)
{
    const Point sizes[] = {{4400, 4400}, {50000, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Canvas) canvas = table_of(sizes[i]);
        g_autoptr(GBytes) file = picture_png(canvas, PANEL_TABLE, &DUTCH, NULL);
        png_image image;
        open_png(file, &image);
        assert_in_range(image.width, 1000, 8001);
        assert_in_range(image.width * image.height, 1, 1810000);
        png_image_free(&image);
    }
}

static guint32 blend(guint32 from, guint32 to, int share)
{
    guint32 mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 255) * (255 - share) + (to >> shift & 255) * share) / 255
                 << shift;
    return mixed;
}

static void smoothed_edges_stay_close_to_their_colours(void **fixture)
{
    const guint32 inks[] = {RED, MARK, PAPER, 0xf2d230, 0x2fa84f, 0x2f7de1, 0x9a55d6, 0xffffff};
    guint32 before[G_N_ELEMENTS(inks) * 256];
    for (size_t i = 0; i < G_N_ELEMENTS(before); i++)
        before[i] = blend(0x1c1c20, inks[i / 256], (int)(i % 256));
    g_autoptr(GArray) exact = g_array_new(false, false, sizeof(guint32));
    g_autoptr(Histogram) histogram = histogram_new();
    for (size_t i = 0; i < G_N_ELEMENTS(before); i++)
        histogram_add(histogram, before[i], 1);
    histogram_choose(histogram, exact);
    for (size_t i = 0; i < G_N_ELEMENTS(before); i++) {
        guint32 after =
            histogram_palette(histogram)->colours[histogram_place(histogram, before[i])];
        for (int shift = 0; shift < 24; shift += 8) {
            int was = (int)(before[i] >> shift & 255);
            assert_in_range(abs((int)(after >> shift & 255) - was), 0, 6);
        }
    }
}

static float any_length(Rng *rng, int most)
{
    return (float)rng_below(rng, 4 * most) / 4;
}

/* It may reach over any edge of a panel of 300 by 300. */
static void add_any_shape(Canvas *canvas, Rng *rng)
{
    static const Ink INKS[] = {INK_NONE, INK_GRID, INK_TEXT, RGB(RED)};
    Paint paint = {INKS[rng_below(rng, 4)], INKS[rng_below(rng, 4)], 1 + any_length(rng, 4)};
    Point at = {any_length(rng, 330) - 30, any_length(rng, 330) - 30};
    Point size = {any_length(rng, 280), any_length(rng, 280)};
    float reach = any_length(rng, 400) - 150;
    int kind = rng_below(rng, 5);
    Point ends[] = {at, {at.x + (kind == 1 ? 0 : reach), at.y + (kind == 2 ? 0 : reach)}};
    if (kind == 0)
        canvas_rect(canvas, at, size, any_length(rng, 12), paint);
    else if (kind == 4)
        canvas_circle(canvas, at, size.x / 4, paint);
    else
        canvas_line(canvas, ends, 2, (Paint){.stroke = paint.stroke, .width = paint.width});
}

static void copied_sprites_give_the_picture_that_cairo_paints_at_once(void **fixture)
{
    enum { SIDE = 600, MOST_ERROR = 24 };
    for (guint64 seed = 1; seed <= 12; seed++) {
        Rng rng = {seed};
        g_autoptr(Canvas) canvas = table_of((Point){300, 300});
        for (int i = 0; i < 12; i++)
            add_any_shape(canvas, &rng);
        canvas_text(canvas, (Point){150.1F, 150}, 16, INK_MARK, "Zoë M50");
        const Panel *panel = &g_array_index(canvas->panels, Panel, 0);
        g_autoptr(GBytes) file =
            picture_png_of_part(canvas, panel, (Point){0}, panel->size, &DUTCH);
        png_image image;
        open_png(file, &image);
        image.format = PNG_FORMAT_RGB;
        g_autofree guint8 *copied = g_malloc(PNG_IMAGE_SIZE(image));
        assert_true(png_image_finish_read(&image, NULL, copied, 0, NULL));

        g_autofree guint32 *direct = g_new(guint32, SIDE * SIDE);
        for (int i = 0; i < SIDE * SIDE; i++)
            direct[i] = PAPER;
        g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
            (guchar *)direct, CAIRO_FORMAT_RGB24, SIDE, SIDE, SIDE * sizeof *direct);
        painter_paint(surface, &(Motif){panel->shapes.at, panel->shapes.count,
                                        (const Point *)(void *)canvas->points->data, .scale = 2});
        cairo_surface_flush(surface);
        int worst = 0;
        for (int i = 0; i < 3 * SIDE * SIDE; i++)
            worst = MAX(worst, abs(copied[i] - (int)(direct[i / 3] >> (16 - i % 3 * 8) & 255)));
        assert_in_range(worst, 0, MOST_ERROR);
    }
}

static void symbols_of_one_name_keep_their_own_looks(void **fixture)
{
    const int colours[] = {RED, MARK};
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        g_autoptr(Canvas) canvas = table_of((Point){40, 40});
        canvas_stamp(canvas, canvas_symbol(canvas, "t", draw_tile, &colours[i]), (Point){20, 20}, 0,
                     1);
        g_autoptr(GBytes) file = picture_png(canvas, PANEL_TABLE, &DUTCH, NULL);
        assert_int_equal(colour_at(file, 2 * 28, 2 * 28), colours[i]);
    }
}

static void *ask_for_many_sprites(void *first)
{
    for (int i = 0; i < 600; i++) {
        Shape ring = {
            SHAPE_CIRCLE, {.stroke = RGB(GPOINTER_TO_INT(first) + i), .width = 2}, .radius = 40};
        sprite_unref(sprite_get(&(Motif){&ring, 1, .scale = 1}));
    }
    return NULL;
}

static void kept_sprites_stay_within_their_memory(void **fixture)
{
    Shape dot = {SHAPE_CIRCLE, {INK_TEXT}, .radius = 5};
    Motif motif = {&dot, 1, .scale = 1};
    const Sprite *held = sprite_get(&motif), *again = sprite_get(&motif);
    assert_ptr_equal(held, again);
    sprite_unref(again);

    GThread *other = g_thread_new(NULL, ask_for_many_sprites, GINT_TO_POINTER(RED));
    ask_for_many_sprites(GINT_TO_POINTER(RED + 500));
    g_thread_join(other);
    assert_in_range(sprites_size(), SPRITES_MOST_BYTES * 9 / 10, SPRITES_MOST_BYTES);

    again = sprite_get(&motif); /* it was dropped, but stayed whole for whoever held it */
    assert_ptr_not_equal(held, again);
    assert_memory_equal(held->runs, again->runs,
                        held->row_starts[held->bottom - held->top] * sizeof(Run));
    sprite_unref(again);
    sprite_unref(held);
}

static void *make_png(void *canvas)
{
    return picture_png(canvas, PANEL_TABLE, &DUTCH, NULL);
}

static void threads_that_share_the_font_make_the_same_png(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){300, 60});
    for (int size = 5; size < 40; size++)
        canvas_text(canvas, (Point){150, size}, (float)size, INK_TEXT, "Zoë M50 \xff");
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, make_png, canvas);
    g_autoptr(GBytes) own = make_png(canvas);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(GBytes) other = g_thread_join(threads[i]);
        assert_true(g_bytes_equal(own, other));
    }
}

static void a_pdf_has_a_page_of_true_size_for_each_sheet(void **fixture)
{
    g_autoptr(Canvas) canvas = table_of((Point){40, 40});
    canvas_panel(canvas, PANEL_SHEET, phrase("general.may", NULL), (Point){254, 127});
    canvas_text(canvas, (Point){100, 100}, 4, INK_TEXT, "Zoë");
    canvas_panel(canvas, PANEL_SHEET, phrase("general.june", NULL), (Point){127, 254});
    g_autoptr(GBytes) file = picture_pdf(canvas, &DUTCH);
    const char *parts[] = {"%PDF-", "[ 0 0 720 360 ]", "[ 0 0 360 720 ]", "%%EOF"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_non_null(memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), parts[i],
                               strlen(parts[i])));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_gets_classes_for_theme_inks_and_short_numbers),
        cmocka_unit_test(lines_and_texts_that_are_alike_share_their_attributes),
        cmocka_unit_test(a_group_with_a_draft_is_a_link_if_the_page_takes_taps),
        cmocka_unit_test(a_symbol_that_one_page_left_out_is_whole_on_the_next),
        cmocka_unit_test(a_full_table_is_small),
        cmocka_unit_test(a_file_has_its_colours_and_names_panels_that_stand_together),
        cmocka_unit_test(there_is_no_picture_without_a_panel),
        cmocka_unit_test(a_png_has_twice_the_pixels_and_exact_colours),
        cmocka_unit_test(a_huge_table_gets_no_more_pixels),
        cmocka_unit_test(smoothed_edges_stay_close_to_their_colours),
        cmocka_unit_test(copied_sprites_give_the_picture_that_cairo_paints_at_once),
        cmocka_unit_test(symbols_of_one_name_keep_their_own_looks),
        cmocka_unit_test(kept_sprites_stay_within_their_memory),
        cmocka_unit_test(threads_that_share_the_font_make_the_same_png),
        cmocka_unit_test(a_pdf_has_a_page_of_true_size_for_each_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
