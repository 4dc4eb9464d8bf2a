/* The ladders' pages and forms. */
#include "daemon/query/ladder.h"

#include <math.h>

#include "daemon/club/ladder.h"
#include "daemon/view/chart.h"
#include "daemon/web/moment.h"
#include "daemon/web/plan_form.h"
#include "daemon/web/respond.h"

enum { LINES_DRAWN = 4 };

static bool show_ladders(Request *request, GError **error)
{
    json_t *ladders = query_ladders(request_read(request), error);
    return ladders &&
           respond_page(request, 200, "pages/ladders.html", json_pack("{s:o}", "ladders", ladders));
}

static json_t *new_form(Request *request)
{
    return json_pack("{s:o, s:s}", "plan", plan_form_show(request, CONTEST_LADDER), "typed_name",
                     request_field(request, "name"));
}

static bool show_new(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/ladder-new.html", new_form(request));
}

static bool create(Request *request, GError **error)
{
    if (plan_form_is_refresh(request))
        return show_new(request, error);
    GamePlan plan = {0};
    G_GNUC_UNUSED json_auto_t *options = plan_form_read(request, &plan);
    WriteTx tx = request_write(request);
    Id id = club_ladder_create(&tx, request_field(request, "name"), &plan, error);
    if (write_end(&tx, id != 0, error))
        return respond_redirect(request, "/ladders/%" G_GINT64_FORMAT, id);
    return respond_refused_page(request, *error, "pages/ladder-new.html", new_form(request));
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

static bool was_posted_to(const Request *request, const char *ending)
{
    return g_str_has_suffix(request->route->path, ending);
}

/* The organiser's fields: as they are stored, but for a form that comes back refused. */
static json_t *fields(Request *request, const json_t *ladder)
{
    bool change = was_posted_to(request, "/change"), season = was_posted_to(request, "/season");
    return json_pack(
        "{s:b, s:s, s:b, s:o, s:s, s:s}", "open",
        change || season || was_posted_to(request, "/remove"), "name",
        change ? request_field(request, "name") : field_text(ladder, "name"), "closed",
        change ? *request_field(request, "closed") != '\0' : field_flag(ladder, "closed"), "ends",
        season ? json_string(request_field(request, "ends"))
               : moment_for_field(field_int(ladder, "season_ends"), request->locale.zone),
        "member", request_field(request, "member"), "reason", request_field(request, "reason"));
}

static json_t *page(Request *request, GError **error)
{
    json_t *ladder = query_ladder(request_read(request), request_id(request), error);
    return ladder ? json_pack("{s:o, s:o, s:o}", "ladder", ladder, "chart", rung_chart(request),
                              "form", fields(request, ladder))
                  : NULL;
}

static bool show_ladder(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/ladder.html", page(request, error));
}

static bool show_refused(Request *request, const GError *refusal)
{
    return respond_refused_page(request, refusal, "pages/ladder.html", page(request, NULL));
}

/* Ends the act, and leads back to the ladder. */
static bool conclude(Request *request, WriteTx *tx, bool done, const char *what, GError **error)
{
    if (!write_end(tx, done, error))
        return show_refused(request, *error);
    return respond_redirect(request, "/ladders/%" G_GINT64_FORMAT "?done=%s", request_id(request),
                            what);
}

static bool join(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_ladder_join(&tx, request_id(request), error), "joined",
                    error);
}

static bool leave(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_ladder_leave(&tx, request_id(request), error), "left",
                    error);
}

static bool back(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    club_ladders_back(&tx);
    return conclude(request, &tx, true, "back", error);
}

static bool challenge(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    Id defender = member_find(tx.db, request_field(request, "defender"), REFUSED_BY_RULES, error);
    Id game = defender ? club_ladder_challenge(&tx, request_id(request), defender, error) : 0;
    if (!write_end(&tx, game != 0, error))
        return show_refused(request, *error);
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT, game);
}

static bool set_season(Request *request, GError **error)
{
    Time ends = 0;
    WriteTx tx = request_write(request);
    bool done = moment_read(request_field(request, "ends"), request->locale.zone, &ends, error) &&
                club_ladder_set_season(&tx, request_id(request), ends, error);
    return conclude(request, &tx, done, "saved", error);
}

static bool change(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    bool done = club_ladder_change(&tx, request_id(request), request_field(request, "name"),
                                   *request_field(request, "closed"), error);
    return conclude(request, &tx, done, "saved", error);
}

static bool take_off(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    Id member = member_find(tx.db, request_field(request, "member"), REFUSED_BY_RULES, error);
    bool done = member && club_ladder_remove(&tx, request_id(request), member,
                                             request_field(request, "reason"), error);
    return conclude(request, &tx, done, "saved", error);
}

const Route routes_ladder[] = {
    {"GET", "/ladders", FOR_READERS, show_ladders},
    {"GET", "/ladders/new", FOR_ORGANISERS, show_new},
    {"POST", "/ladders/new", FOR_ORGANISERS, create},
    {"GET", "/ladders/#", FOR_READERS, show_ladder},
    {"POST", "/ladders/#/join", FOR_MEMBERS, join},
    {"POST", "/ladders/#/leave", FOR_MEMBERS, leave},
    {"POST", "/ladders/#/back", FOR_MEMBERS, back},
    {"POST", "/ladders/#/challenges", FOR_MEMBERS, challenge},
    {"POST", "/ladders/#/season", FOR_ORGANISERS, set_season},
    {"POST", "/ladders/#/change", FOR_ORGANISERS, change},
    {"POST", "/ladders/#/remove", FOR_ORGANISERS, take_off},
    {NULL},
};
