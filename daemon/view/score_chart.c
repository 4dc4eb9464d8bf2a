#include "daemon/view/score_chart.h"

#include "daemon/view/chart.h"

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
