/* Ladders. */
#include <math.h>

#include "daemon/club/ladder.h"
#include "daemon/query/ladder.h"
#include "daemon/view/chart.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/moment.h"
#include "daemon/web/plan_form.h"

enum { LINES_DRAWN = 4, NEWS_PROJECTED = 5 };

static json_t *ladders_page(Request *request, GError **error)
{
    return answer_as("ladders", query_ladders(request_read(request), error));
}

static json_t *ladders_answer(Request *request, GError **error)
{
    json_auto_t *found = query_ladders(request_read(request), error);
    if (!found)
        return NULL;
    json_t *ladders = json_array();
    EACH_ITEM(row, found)
        json_array_append_new(
            ladders, query_ladder_summary(request_read(request), field_int(row, "id"), NULL));
    return answer_as("ladders", ladders);
}

static json_t *new_page(Request *request, GError **error)
{
    return json_pack("{s:o, s:s, s:b}", "plan", plan_form_show(request, CONTEST_LADDER),
                     "typed_name", request_field(request, "name"), "table_results",
                     *request_field(request, "table_results"));
}

static json_t *rung_chart(Request *request)
{
    json_auto_t *lines =
        query_ladder_course(request_read(request), request_id(request), LINES_DRAWN);
    if (json_array_size(lines) < 2)
        return json_null();
    g_autoptr(Chart) chart =
        chart_new(phrase("ladder.chart", NULL), CHART_DATES | CHART_INVERTED | CHART_STEPS);
    EACH_ITEM(line, lines) {
        chart_line(chart, field_text(line, "name"));
        EACH_ITEM(point, json_object_get(line, "points")) {
            double rung = json_number_value(json_array_get(point, 1));
            chart_point(chart, json_number_value(json_array_get(point, 0)), rung > 0 ? rung : NAN);
        }
    }
    return chart_for_page(chart, &request->locale);
}

/* The organiser's fields show what is stored, except in a form that was refused. */
static json_t *organiser_fields(Request *request, const json_t *ladder)
{
    bool change = request_is_form(request, "change"), season = request_is_form(request, "season");
    return json_pack(
        "{s:b, s:s, s:b, s:o, s:s, s:s, s:b}", "open",
        change || season || request_is_form(request, "remove"), "name",
        change ? request_field(request, "name") : field_text(ladder, "name"), "closed",
        change ? *request_field(request, "closed") != '\0' : field_flag(ladder, "closed"), "ends",
        season ? json_string(request_field(request, "ends"))
               : moment_for_field(field_int(ladder, "season_ends"), request->locale.zone),
        "member", request_field(request, "member"), "reason", request_field(request, "reason"),
        "table_results",
        change ? *request_field(request, "table_results") != '\0'
               : field_flag(ladder, "table_results"));
}

static json_t *ladder_page(Request *request, GError **error)
{
    json_t *ladder = query_ladder(request_read(request), request_id(request), error);
    return ladder ? json_pack("{s:o, s:o, s:o}", "ladder", ladder, "chart", rung_chart(request),
                              "form", organiser_fields(request, ladder))
                  : NULL;
}

static json_t *projector_page(Request *request, GError **error)
{
    json_t *ladder = query_ladder(request_read(request), request_id(request), error);
    json_t *news = json_object_get(ladder, "news");
    while (json_array_size(news) > NEWS_PROJECTED)
        json_array_remove(news, NEWS_PROJECTED);
    return answer_as("ladder", ladder);
}

static json_t *ladder_answer(Request *request, GError **error)
{
    return query_ladder_summary(request_read(request), request_id(request), error);
}

/* A program that leaves the field out changes nothing. */
static bool set_table_results(WriteTx *tx, Id id, const Params *params, GError **error)
{
    return !params_value(params, "table_results") ||
           club_ladder_take_table_results(tx, id, params_flag(params, "table_results", false),
                                          error);
}

static bool create(WriteTx *tx, Params *params, GError **error)
{
    GamePlan plan = params_plan(params);
    params->made = club_ladder_create(tx, params_text(params, "name"), &plan, error);
    return params->made && set_table_results(tx, params->made, params, error);
}

static bool join(WriteTx *tx, Params *params, GError **error)
{
    return club_ladder_join(tx, params->id, error);
}

static bool leave(WriteTx *tx, Params *params, GError **error)
{
    return club_ladder_leave(tx, params->id, error);
}

static bool come_back(WriteTx *tx, Params *params, GError **error)
{
    club_ladders_back(tx);
    return true;
}

static bool challenge(WriteTx *tx, Params *params, GError **error)
{
    Id defender = params_member(tx, params, "defender", error);
    params->made = defender ? club_ladder_challenge(tx, params->id, defender, error) : 0;
    return params->made;
}

static bool set_season(WriteTx *tx, Params *params, GError **error)
{
    Time ends = 0;
    return moment_read(params_text(params, "ends"), params->locale->zone, &ends, error) &&
           club_ladder_set_season(tx, params->id, ends, error);
}

static bool change(WriteTx *tx, Params *params, GError **error)
{
    return club_ladder_change(tx, params->id, params_text(params, "name"),
                              params_flag(params, "closed", false), error) &&
           set_table_results(tx, params->id, params, error);
}

static bool remove_member(WriteTx *tx, Params *params, GError **error)
{
    Id member = params_member(tx, params, "member", error);
    return member &&
           club_ladder_remove(tx, params->id, member, params_text(params, "reason"), error);
}

static const Page LADDERS = {"pages/ladders.html", ladders_page};
static const Page NEW = {"pages/ladder-new.html", new_page};
static const Page LADDER = {"pages/ladder.html", ladder_page};
static const Page PROJECTOR = {"pages/ladder-projector.html", projector_page};

const Route routes_ladder[] = {
    {GET, "/ladders", "/api/ladders", FOR_READERS, .page = &LADDERS, .answer = ladders_answer},
    {GET, "/ladders/new", NULL, FOR_ORGANISERS, .page = &NEW},
    {POST, "/ladders/new", "/api/ladders", FOR_ORGANISERS,
     FIELDS({"name", FIELD_TEXT, REQUIRED}, PLAN_FIELDS, PLAN_FLAG("table_results")), PLAN_FORM,
     .action = create, .page = &NEW, .then = "/ladders/#", .answer = ladder_answer, .status = 201},
    {GET, "/ladders/#", "/api/ladders/#", FOR_READERS, .page = &LADDER, .answer = ladder_answer},
    {GET, "/ladders/#/projector", NULL, FOR_READERS, .page = &PROJECTOR},
    {POST, "/ladders/#/join", "/api/ladders/#/members", FOR_MEMBERS, .action = join,
     .page = &LADDER, .then = "/ladders/#?done=joined", .answer = ladder_answer},
    {POST, "/ladders/#/leave", "/api/ladders/#/leave", FOR_MEMBERS, .action = leave,
     .page = &LADDER, .then = "/ladders/#?done=left", .answer = ladder_answer},
    {POST, "/ladders/#/back", "/api/ladders/#/back", FOR_MEMBERS, .action = come_back,
     .page = &LADDER, .then = "/ladders/#?done=back", .answer = ladder_answer},
    {POST, "/ladders/#/challenges", "/api/ladders/#/challenges", FOR_MEMBERS,
     FIELDS({"defender", FIELD_TEXT, REQUIRED}), .action = challenge, .page = &LADDER,
     .then = "/games/#", .answer = answer_game, .status = 201},
    {POST, "/ladders/#/season", "/api/ladders/#/season", FOR_ORGANISERS,
     FIELDS({"ends", FIELD_TEXT}), .action = set_season, .page = &LADDER, .form = "season",
     .then = "/ladders/#?done=saved", .answer = ladder_answer},
    {POST, "/ladders/#/change", "/api/ladders/#/change", FOR_ORGANISERS,
     FIELDS({"name", FIELD_TEXT, REQUIRED}, PLAN_FLAG("closed"), PLAN_FLAG("table_results")),
     .action = change, .page = &LADDER, .form = "change", .then = "/ladders/#?done=saved",
     .answer = ladder_answer},
    {POST, "/ladders/#/remove", "/api/ladders/#/remove", FOR_ORGANISERS,
     FIELDS({"member", FIELD_TEXT, REQUIRED}, {"reason", FIELD_TEXT, REQUIRED}),
     .action = remove_member, .page = &LADDER, .form = "remove", .then = "/ladders/#?done=removed",
     .answer = ladder_answer},
    {0},
};
