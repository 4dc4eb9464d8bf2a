/* The parts of a table that a mail enlarges, in random games of every kind. */
#include "daemon/view/crop.h"

#include "tests/support/playout.h"
#include "tests/support/test.h"

static int too_wide;

static bool is_shown_whole(const GArray *crops, const Panel *panel, Point centre)
{
    float half = panel->square / 2 - 0.01F;
    for (guint i = 0; i < crops->len; i++) {
        const Crop *crop = &g_array_index(crops, Crop, i);
        if (crop->panel == panel && centre.x - half >= crop->at.x &&
            centre.y - half >= crop->at.y && centre.x + half <= crop->at.x + crop->size.x &&
            centre.y + half <= crop->at.y + crop->size.y)
            return true;
    }
    return false;
}

static void assert_legible(const GArray *crops)
{
    for (guint i = 0; i < crops->len; i++) {
        const Crop *crop = &g_array_index(crops, Crop, i);
        assert_true(crop->panel->square * CANVAS_NAME_SHARE * 336 / crop->size.x >= 11);
    }
}

static Canvas *draw(const Moment *moment, const Move *pending)
{
    Canvas *canvas = canvas_new();
    Scene scene = {.pending = pending, .step = G_MAXINT, .names_squares = true};
    moment->kind->draw(moment->view, &scene, canvas);
    return canvas;
}

static void check_strips(const Moment *moment)
{
    g_autoptr(Canvas) canvas = draw(moment, NULL);
    g_autoptr(GArray) crops = crop_strips(canvas);
    too_wide += !crop_whole_is_legible(canvas);
    assert_legible(crops);
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        for (guint j = 0; j < panel->named->len; j++)
            assert_true(is_shown_whole(crops, panel, g_array_index(panel->named, Point, j)));
        for (guint j = 0; panel->role == PANEL_TABLE && j < panel->shapes.count; j++)
            if (panel->shapes.at[j].kind == SHAPE_STAMP)
                assert_true(is_shown_whole(crops, panel, panel->shapes.at[j].at) ||
                            panel->shapes.at[j - 1].kind != SHAPE_GROUP);
    }
}

static void strips_are_legible_and_hold_every_piece_and_name(void **fixture)
{
    playout_each(6, 5, check_strips);
    assert_true(too_wide > 10);
}

static int focused;

static void check_close_ups(const Moment *moment)
{
    if (!moment->status.on_turn || !moment->moves->len)
        return;
    g_autoptr(Canvas) canvas = draw(moment, moment_any_move(moment));
    g_autoptr(GArray) crops = crop_close_ups(canvas);
    assert_legible(crops);
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        for (guint j = 0; j < panel->focus->len; j++, focused++)
            assert_true(is_shown_whole(crops, panel, g_array_index(panel->focus, Point, j)));
    }
}

static void close_ups_are_legible_and_hold_the_whole_move(void **fixture)
{
    playout_each(6, 5, check_close_ups);
    assert_true(focused > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_are_legible_and_hold_every_piece_and_name),
        cmocka_unit_test(close_ups_are_legible_and_hold_the_whole_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
