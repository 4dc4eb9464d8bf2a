/* The organiser's page for the clocks: more time, leave and the club's pause. */
#include "daemon/club/clock.h"
#include "daemon/query/leave.h"
#include "daemon/web/respond.h"

/* What a refused form held is shown again under that form's name. */
static json_t *time_page(Request *request, const char *form)
{
    static const char *const FIELDS[] = {"member", "game", "amount", "unit",
                                         "days",   "from", "reason"};
    json_t *data = query_club_time(request_read(request), NULL);
    json_object_set_new(data, "members", db_members(request_read(request)->db));
    if (!form)
        return data;
    json_t *typed = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        json_object_set_new(typed, FIELDS[i], json_string(request_field(request, FIELDS[i])));
    json_object_set_new(data, form, typed);
    return data;
}

static bool show_time(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/desk-time.html", time_page(request, NULL));
}

static bool act_on_form(Request *request, bool (*action)(WriteTx *, Request *, GError **),
                        const char *form, GError **error)
{
    WriteTx tx = request_write(request);
    if (write_end(&tx, action(&tx, request, error), error))
        return respond_redirect(request, "/desk/time?done=%s", form);
    return respond_refused_page(request, *error, "pages/desk-time.html", time_page(request, form));
}

static bool do_extend(WriteTx *tx, Request *request, GError **error)
{
    const char *name = request_field(request, "member"), *game = request_field(request, "game");
    Id member = *name ? member_find(tx->db, name, REFUSED_BY_RULES, error) : 0;
    if (*name && !member)
        return false;
    if (*game && !input_count(game))
        return refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
    g_autofree char *time =
        g_strconcat(request_field(request, "amount"), request_field(request, "unit"), NULL);
    gint64 seconds = 0;
    return club_extend(tx, input_count(game), member, input_seconds(time, &seconds) ? seconds : 0,
                       request_field(request, "reason"), error);
}

static bool do_grant(WriteTx *tx, Request *request, GError **error)
{
    Id member = member_find(tx->db, request_field(request, "member"), REFUSED_BY_RULES, error);
    return member && club_grant_leave(tx, member, request_field(request, "from"),
                                      input_count(request_field(request, "days")),
                                      request_field(request, "reason"), error);
}

static bool do_pause(WriteTx *tx, Request *request, GError **error)
{
    return club_pause(tx, g_str_has_suffix(request->route->path, "pause"),
                      request_field(request, "reason"), error);
}

static bool extend(Request *request, GError **error)
{
    return act_on_form(request, do_extend, "extend", error);
}

static bool grant(Request *request, GError **error)
{
    return act_on_form(request, do_grant, "grant", error);
}

static bool pause_or_resume(Request *request, GError **error)
{
    return act_on_form(request, do_pause, "pause", error);
}

const Route routes_desk_time[] = {
    {"GET", "/desk/time", FOR_ORGANISERS, show_time},
    {"POST", "/desk/time/extend", FOR_ORGANISERS, extend},
    {"POST", "/desk/time/leave", FOR_ORGANISERS, grant},
    {"POST", "/desk/time/pause", FOR_ORGANISERS, pause_or_resume},
    {"POST", "/desk/time/resume", FOR_ORGANISERS, pause_or_resume},
    {NULL},
};
