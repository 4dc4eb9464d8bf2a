/* What a line chart puts on its canvas. */
#include "daemon/view/chart.h"

#include <math.h>

#include "tests/support/test.h"

#define DUTCH ((Locale){test_dutch()})

static Chart *chart_of(unsigned flags, const double (*points)[2], size_t count)
{
    Chart *chart = chart_new(json_string("Title"), flags);
    chart_line(chart, "<Ann>");
    for (size_t i = 0; i < count; i++)
        chart_point(chart, points[i][0], points[i][1]);
    return chart;
}

/* The points of the chart's own lines, which are thicker than the grid's. */
static GArray *drawn(const Chart *chart, int *stretches)
{
    g_autoptr(Canvas) canvas = canvas_new();
    chart_draw(chart, canvas);
    const Panel *panel = &g_array_index(canvas->panels, Panel, 0);
    for (guint i = 0; i < canvas->points->len; i++) {
        Point point = g_array_index(canvas->points, Point, i);
        assert_true(point.x >= 0 && point.x <= panel->size.x);
        assert_true(point.y >= 0 && point.y <= panel->size.y);
    }
    GArray *points = g_array_new(false, false, sizeof(Point));
    for (guint i = 0; i < panel->shapes.count; i++) {
        const Shape *shape = &panel->shapes.at[i];
        if (shape->kind != SHAPE_LINE || shape->paint.width <= 1)
            continue;
        g_array_append_vals(points, &g_array_index(canvas->points, Point, shape->first_point),
                            shape->points);
        ++*stretches;
    }
    return points;
}

static void a_rank_holds_until_the_next_and_the_first_is_at_the_top(void **fixture)
{
    g_autoptr(Chart) chart =
        chart_of(CHART_STEPS | CHART_INVERTED, (const double[][2]){{0, 40}, {9, 1}}, 2);
    int stretches = 0;
    g_autoptr(GArray) line = drawn(chart, &stretches);
    const Point *points = (const Point *)line->data;
    assert_int_equal(line->len, 3);
    assert_true(points[0].y == points[1].y && points[1].x == points[2].x);
    assert_true(points[2].y < points[0].y);
}

static void a_missing_value_breaks_the_line(void **fixture)
{
    g_autoptr(Chart) chart =
        chart_of(0, (const double[][2]){{0, -7}, {1, 2}, {2, NAN}, {3, 130}, {4, 1}}, 5);
    int stretches = 0;
    g_autoptr(GArray) line = drawn(chart, &stretches);
    assert_int_equal(stretches, 2);
    assert_int_equal(line->len, 4);
}

static void one_point_makes_a_chart_that_is_told_in_words(void **fixture)
{
    g_autoptr(Chart) chart = chart_of(CHART_DATES, (const double[][2]){{1773770527, 1500.4}}, 1);
    json_auto_t *svg = chart_for_page(chart, &DUTCH);
    assert_non_null(strstr(json_string_value(svg), "17 maart 2026"));
    assert_non_null(strstr(json_string_value(svg), "&lt;Ann&gt;: begint op 1500,"));
    assert_null(strstr(json_string_value(svg), "nan"));
}

static void no_values_make_no_chart(void **fixture)
{
    g_autoptr(Chart) chart = chart_of(0, (const double[][2]){{1, NAN}}, 1);
    assert_true(json_is_null(chart_for_page(chart, &DUTCH)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rank_holds_until_the_next_and_the_first_is_at_the_top),
        cmocka_unit_test(a_missing_value_breaks_the_line),
        cmocka_unit_test(one_point_makes_a_chart_that_is_told_in_words),
        cmocka_unit_test(no_values_make_no_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
