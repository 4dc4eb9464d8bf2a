/* A line chart that fits a phone. Lines differ in marker and dash as well as colour, and a screen
 * reader hears where each begins and ends. */
#pragma once

#include "daemon/base/words.h"
#include "engine/canvas.h"

enum { CHART_LINES = 8 }; /* more would repeat a marker */

enum {
    CHART_DATES = 1 << 0,    /* x is in seconds since 1970, not a number to show */
    CHART_INVERTED = 1 << 1, /* the least y is at the top, as with ranks */
    CHART_STEPS = 1 << 2,    /* a value holds until the next point */
};

typedef struct Chart Chart;

/* Takes over `title`, a phrase that says what the chart shows. */
Chart *chart_new(json_t *title, unsigned flags);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* Starts a line, which the points that follow belong to. */
void chart_line(Chart *chart, const char *name);

/* In order of x. A y of NAN breaks the line until the next point. Axes show whole numbers. */
void chart_point(Chart *chart, double x, double y);

/* Adds one PANEL_TABLE, unless there are no points. */
void chart_draw(const Chart *chart, Canvas *canvas);

/* The <svg> as a string, for <div class="table chart">{{{it}}}</div>; null without points. */
json_t *chart_for_page(const Chart *chart, const Locale *locale);

/* Takes over [{name, scores}], and gives what chart_for_page does. */
json_t *score_chart(json_t *lines, const Locale *locale);
