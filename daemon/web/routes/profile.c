/* The rating lists and each member's page. */
#include "daemon/query/profile.h"
#include "daemon/view/chart.h"
#include "daemon/web/dispatch.h"

static json_t *lists_page(Request *request, GError **error)
{
    return query_rating_lists(request_read(request), error);
}

static json_t *members_answer(Request *request, GError **error)
{
    return query_profiles_for_api(request_read(request), error);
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

static json_t *member_page(Request *request, GError **error)
{
    json_t *profile = query_profile(request_read(request), request->values[0], error);
    EACH_ITEM(rating, json_object_get(profile, "ratings"))
        if (field_int(rating, "games") > 1)
            json_object_set_new(rating, "chart",
                                rating_chart(request, rating, field_text(profile, "name")));
    return answer_as("profile", profile);
}

static json_t *member_answer(Request *request, GError **error)
{
    return query_profile_for_api(request_read(request), request->values[0], error);
}

static const Page LISTS = {"pages/members.html", lists_page};
static const Page MEMBER = {"pages/member.html", member_page};

const Route routes_profile[] = {
    {GET, "/members", "/api/members", FOR_READERS, .page = &LISTS, .answer = members_answer},
    {GET, "/members/*", "/api/members/*", FOR_READERS, .page = &MEMBER, .answer = member_answer},
    {0},
};
