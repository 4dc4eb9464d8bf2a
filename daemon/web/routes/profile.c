/* The rating lists and each member's page, for people and for programs. */
#include "daemon/query/profile.h"
#include "daemon/view/chart.h"
#include "daemon/web/respond.h"

static bool show_lists(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/members.html",
                        query_rating_lists(request_read(request), error));
}

static json_t *rating_chart(Request *request, const json_t *rating, const char *name)
{
    g_autoptr(Chart) chart = chart_new(
        phrase("result.chart", "{s:O}", "title", json_object_get(rating, "title")), CHART_DATES);
    chart_line(chart, name);
    EACH_ITEM(step, json_object_get(rating, "history")) {
        double at = (double)field_int(step, "ended");
        if (!step_index)
            chart_point(chart, at, json_real_value(json_object_get(step, "was")));
        chart_point(chart, at, json_real_value(json_object_get(step, "rating")));
    }
    return chart_for_page(chart, &request->locale);
}

static bool show_member(Request *request, GError **error)
{
    json_t *profile = query_profile(request_read(request), request->values[0], error);
    EACH_ITEM(rating, json_object_get(profile, "ratings"))
        if (field_int(rating, "games") > 1)
            json_object_set_new(rating, "chart",
                                rating_chart(request, rating, field_text(profile, "name")));
    return profile &&
           respond_page(request, 200, "pages/member.html", json_pack("{s:o}", "profile", profile));
}

static bool api_members(Request *request, GError **error)
{
    return respond_json(request, 200, query_profiles_for_api(request_read(request), error));
}

static bool api_one_member(Request *request, GError **error)
{
    return respond_json(request, 200,
                        query_profile_for_api(request_read(request), request->values[0], error));
}

const Route routes_profile[] = {
    {"GET", "/members", FOR_READERS, show_lists},
    {"GET", "/members/*", FOR_READERS, show_member},
    {"GET", "/api/members", FOR_READERS, api_members},
    {"GET", "/api/members/*", FOR_READERS, api_one_member},
    {NULL},
};
