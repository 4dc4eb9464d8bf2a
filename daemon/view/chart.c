#include "daemon/view/chart.h"

#include <math.h>

#include "daemon/view/picture.h"

enum { WIDTH = 340, LEFT = 42, RIGHT = 330, TOP = 12, BOTTOM = 192, FONT = 13, MOST_TICKS = 6 };
enum { DATE_WIDTH = 124, MARKER_GAP = 28 };
enum { KEY_TOP = BOTTOM + 40, KEY_COLUMNS = 3, KEY_ROW = 38, KEY_LETTERS = 14 };

typedef struct {
    double x, y;
} Value;

typedef struct {
    char *name;
    GArray *values;
} Line;

typedef struct {
    double least, most, tick;
} Axis;

struct Chart {
    json_t *title;
    unsigned flags;
    GArray *lines;
    Axis x, y; /* what the points span */
};

typedef struct {
    Canvas *canvas;
    unsigned flags;
    Axis x, y;
} Plot;

static void clear_line(void *data)
{
    Line *line = data;
    g_free(line->name);
    g_array_unref(line->values);
}

Chart *chart_new(json_t *title, unsigned flags)
{
    Chart *chart = g_new(Chart, 1);
    Axis empty = {INFINITY, -INFINITY};
    *chart = (Chart){title, flags, g_array_new(false, false, sizeof(Line)), empty, empty};
    g_array_set_clear_func(chart->lines, clear_line);
    return chart;
}

void chart_free(Chart *chart)
{
    json_decref(chart->title);
    g_array_unref(chart->lines);
    g_free(chart);
}

void chart_line(Chart *chart, const char *name)
{
    Line line = {g_strdup(name), g_array_new(false, false, sizeof(Value))};
    g_array_append_val(chart->lines, line);
}

void chart_point(Chart *chart, double x, double y)
{
    Value value = {x, y};
    g_array_append_val(g_array_index(chart->lines, Line, chart->lines->len - 1).values, value);
    chart->x = (Axis){fmin(chart->x.least, x), fmax(chart->x.most, x)};
    chart->y = (Axis){fmin(chart->y.least, y), fmax(chart->y.most, y)}; /* these pass over NAN */
}

/* 1, 2 or 5 times a power of ten. */
static double tick_for(Axis axis)
{
    double rough = fmax((axis.most - axis.least) / (MOST_TICKS - 1), 1);
    double power = pow(10, floor(log10(rough))), times = rough / power;
    return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}

static Axis rounded_outward(Axis axis, bool to_ticks)
{
    double tick = tick_for(axis), unit = to_ticks ? tick : 1;
    double least = floor(axis.least / unit) * unit;
    return (Axis){least, fmax(ceil(axis.most / unit) * unit, least + tick), tick};
}

static Point place_of(const Plot *plot, Value value)
{
    double span = plot->x.most - plot->x.least;
    double across = span > 0 ? (value.x - plot->x.least) / span : 0.5;
    double up = (value.y - plot->y.least) / (plot->y.most - plot->y.least);
    return (Point){(float)(LEFT + across * (RIGHT - LEFT)),
                   (float)(TOP + (plot->flags & CHART_INVERTED ? up : 1 - up) * (BOTTOM - TOP))};
}

static void draw_number(Canvas *canvas, Point centre, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    canvas_text(canvas, centre, FONT, INK_FAINT,
                g_ascii_formatd(text, sizeof text, "%.0f", number + 0.0)); /* never "-0" */
}

static void draw_rule(Canvas *canvas, Point from, Point to)
{
    canvas_line(canvas, (Point[]){from, to}, 2, (Paint){.stroke = INK_GRID, .width = 1});
}

static void draw_y_axis(const Plot *plot)
{
    const Axis *axis = &plot->y;
    for (int i = 0; (floor(axis->least / axis->tick) + i) * axis->tick <= axis->most; i++) {
        double value = fmax((floor(axis->least / axis->tick) + i) * axis->tick, axis->least);
        float y = place_of(plot, (Value){0, value}).y;
        draw_rule(plot->canvas, (Point){LEFT, y}, (Point){RIGHT, y});
        draw_number(plot->canvas, (Point){(LEFT - 4) / 2.0F, y}, value);
    }
}

static void draw_x_numbers(const Plot *plot)
{
    double tick = tick_for(plot->x), first = ceil(plot->x.least / tick);
    for (int i = 0; (first + i) * tick <= plot->x.most; i++) {
        float x = place_of(plot, (Value){(first + i) * tick}).x;
        draw_rule(plot->canvas, (Point){x, BOTTOM}, (Point){x, BOTTOM + 5});
        draw_number(plot->canvas, (Point){fminf(x, WIDTH - FONT), BOTTOM + 16}, (first + i) * tick);
    }
}

/* Only two dates fit side by side, so they are the first and the last. */
static void draw_x_dates(const Plot *plot)
{
    for (int i = 0; i < (plot->x.most > plot->x.least ? 2 : 1); i++) {
        double at = i ? plot->x.most : plot->x.least;
        float x = place_of(plot, (Value){at}).x;
        draw_rule(plot->canvas, (Point){x, BOTTOM}, (Point){x, BOTTOM + 5});
        Point centre = {CLAMP(x, DATE_WIDTH / 2.0F, WIDTH - DATE_WIDTH / 2.0F), BOTTOM + 16};
        canvas_words(plot->canvas, centre, FONT, INK_FAINT,
                     phrase("chart.date", "{s:I}", "at", (json_int_t)at));
    }
}

/* The fixed colours are mid-tones that show on light and dark alike. */
static Paint paint_of(guint line)
{
    static const Ink INKS[CHART_LINES] = {INK_TARGET,    INK_MARK,  RGB(0x3b82f6), INK_TEXT,
                                          RGB(0xc840d8), INK_FAINT, RGB(0xa88000), RGB(0x4d9a1e)};
    return (Paint){.stroke = INKS[line % CHART_LINES], .width = 2, .dashed = line % 2};
}

static void draw_marker(Canvas *canvas, guint line, Point at)
{
    Ink ink = paint_of(line).stroke;
    Paint paint = {line % CHART_LINES < 4 ? ink : INK_PAPER, ink, 1.5F};
    float x = at.x, y = at.y;
    if (line % 4 == 0)
        canvas_circle(canvas, at, 3.5F, paint);
    else if (line % 4 == 1)
        canvas_rect(canvas, (Point){x - 3, y - 3}, (Point){6, 6}, 0, paint);
    else if (line % 4 == 2)
        canvas_polygon(canvas, (Point[]){{x, y - 4}, {x + 4, y + 3}, {x - 4, y + 3}}, 3, paint);
    else
        canvas_polygon(canvas, (Point[]){{x, y - 5}, {x + 4, y}, {x, y + 5}, {x - 4, y}}, 4, paint);
}

/* Draws an unbroken stretch, with as many markers as stay apart, and empties it. */
static void draw_stretch(Canvas *canvas, guint line, GArray *stretch)
{
    const Point *points = (const Point *)stretch->data;
    if (stretch->len > 1)
        canvas_line(canvas, points, stretch->len, paint_of(line));
    float marked = INFINITY;
    for (guint i = stretch->len; i-- > 0;) {
        if (marked - points[i].x < MARKER_GAP)
            continue;
        marked = points[i].x;
        draw_marker(canvas, line, points[i]);
    }
    g_array_set_size(stretch, 0);
}

static void draw_values(const Plot *plot, guint line, const GArray *values)
{
    g_autoptr(GArray) stretch = g_array_new(false, false, sizeof(Point));
    for (guint i = 0; i < values->len; i++) {
        Value value = g_array_index(values, Value, i);
        if (plot->flags & CHART_STEPS && stretch->len) {
            Point corner = place_of(plot, (Value){value.x, g_array_index(values, Value, i - 1).y});
            g_array_append_val(stretch, corner);
        }
        Point point = place_of(plot, value);
        if (isnan(value.y))
            draw_stretch(plot->canvas, line, stretch);
        else
            g_array_append_val(stretch, point);
    }
    draw_stretch(plot->canvas, line, stretch);
}

/* NULL if it has no values. */
static json_t *line_in_words(const Line *line)
{
    double first = NAN, last = NAN, least = NAN, most = NAN;
    for (guint i = 0; i < line->values->len; i++) {
        double y = round(g_array_index(line->values, Value, i).y);
        first = isnan(first) ? y : first;
        last = isnan(y) ? last : y;
        least = fmin(least, y);
        most = fmax(most, y);
    }
    return isnan(first) ? NULL
                        : phrase("chart.line", "{s:s, s:f, s:f, s:f, s:f}", "name", line->name,
                                 "first", first, "last", last, "least", least, "most", most);
}

static void draw_key(Canvas *canvas, guint line, guint lines, const char *name)
{
    guint columns = MIN(lines, KEY_COLUMNS), row = line / columns;
    Point at = {((float)(line % columns) + 0.5F) * WIDTH / (float)columns,
                (float)(KEY_TOP + row * KEY_ROW)};
    canvas_line(canvas, (Point[]){{at.x - 24, at.y}, {at.x + 24, at.y}}, 2, paint_of(line));
    draw_marker(canvas, line, at);
    glong room = KEY_LETTERS * KEY_COLUMNS / columns;
    bool fits = g_utf8_strlen(name, -1) <= room;
    g_autofree char *start = fits ? g_strdup(name) : g_utf8_substring(name, 0, room - 1);
    g_autofree char *shown = g_strconcat(start, fits ? "" : "…", NULL);
    canvas_text(canvas, (Point){at.x, at.y + 15}, FONT, INK_TEXT, shown);
}

static void draw_lines(const Plot *plot, const GArray *lines)
{
    for (guint i = lines->len; i-- > 0;) { /* the first lies on top */
        const Line *line = &g_array_index(lines, Line, i);
        json_t *words = line_in_words(line);
        if (!words)
            continue;
        canvas_group(plot->canvas, words, NULL);
        draw_values(plot, i, line->values);
        if (lines->len > 1)
            draw_key(plot->canvas, i, lines->len, line->name);
        canvas_group_end(plot->canvas);
    }
}

void chart_draw(const Chart *chart, Canvas *canvas)
{
    if (chart->y.least > chart->y.most)
        return;
    guint lines = chart->lines->len;
    guint key_rows = lines > 1 ? (lines + KEY_COLUMNS - 1) / KEY_COLUMNS : 0;
    canvas_panel(canvas, PANEL_TABLE, json_incref(chart->title),
                 (Point){WIDTH, (float)(KEY_TOP - 12 + key_rows * KEY_ROW)});
    /* There are no ranks beyond the first and the last, so an inverted axis stops there. */
    Plot plot = {canvas, chart->flags, chart->x,
                 rounded_outward(chart->y, !(chart->flags & CHART_INVERTED))};
    draw_y_axis(&plot);
    if (chart->flags & CHART_DATES)
        draw_x_dates(&plot);
    else
        draw_x_numbers(&plot);
    draw_lines(&plot, chart->lines);
}

json_t *chart_for_page(const Chart *chart, const Locale *locale)
{
    g_autoptr(Canvas) canvas = canvas_new();
    chart_draw(chart, canvas);
    json_auto_t *parts = picture_for_page(canvas, NULL, locale);
    json_t *svg = json_object_get(json_array_get(json_object_get(parts, "tables"), 0), "svg");
    return svg ? json_incref(svg) : json_null();
}

json_t *score_chart(json_t *lines, const Locale *locale)
{
    g_autoptr(Chart) chart = chart_new(phrase("archive.score_chart", NULL), 0);
    EACH_ITEM(line, lines) {
        chart_line(chart, field_text(line, "name"));
        int moves = 0;
        EACH_ITEM(score, json_object_get(line, "scores"))
            chart_point(chart, moves++, json_number_value(score));
    }
    json_decref(lines);
    return chart_for_page(chart, locale);
}
