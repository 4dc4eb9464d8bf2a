/* A member's own leave, and what an organiser does to the clocks. */
#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/leave.h"
#include "daemon/query/leave.h"
#include "daemon/query/member.h"
#include "daemon/web/dispatch.h"

static json_t *leave_page(Request *request, GError **error)
{
    return query_leave(request_read(request));
}

static json_t *leave_answer(Request *request, GError **error)
{
    return times_as_text(leave_page(request, error));
}

static bool book(WriteTx *tx, Params *params, GError **error)
{
    return club_book_leave(tx, params_optional(params, "from"), field_int(params->values, "days"),
                           error);
}

static bool come_back(WriteTx *tx, Params *params, GError **error)
{
    return club_come_back(tx, error);
}

/* The page may be older than the leave's start, so the confirmation goes by how it stands now. */
static bool cancel(WriteTx *tx, Params *params, GError **error)
{
    ReadTx read = write_as_read(tx);
    json_auto_t *shown = query_leave(&read);
    EACH_ITEM(leave, json_object_get(shown, "leave")) {
        bool granted = field_flag(leave, "granted");
        if (field_int(leave, "id") == params->id && (granted || field_flag(leave, "begun")))
            params_set(params, "done", json_string(granted ? "given-up" : "cut-short"));
    }
    return club_cancel_leave(tx, params->id, error);
}

static json_t *time_page(Request *request, GError **error)
{
    return query_club_time(request_read(request), error);
}

/* What a refused form held is shown again under that form's name. */
static void add_forms(Request *request, json_t *data)
{
    static const char *const NAMES[] = {"member", "game", "amount", "unit",
                                        "days",   "from", "reason"};
    json_object_set_new(data, "members", query_members(request_read(request)));
    if (!request->route->form)
        return;
    json_t *typed = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        json_object_set_new(typed, NAMES[i], json_string(request_field(request, NAMES[i])));
    json_object_set_new(data, request->route->form, typed);
}

static json_t *time_answer(Request *request, GError **error)
{
    json_t *time = time_page(request, error);
    return time ? times_as_text(time) : NULL;
}

/* The form gives the time as an amount and a unit. A game that is no number must not be taken to
 * mean all games. */
static bool read_extend_form(Request *request, GError **error)
{
    params_set(
        &request->params, "time",
        json_sprintf("%s%s", request_field(request, "amount"), request_field(request, "unit")));
    return params_count(&request->params, "game", 1) ||
           refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
}

static bool extend(WriteTx *tx, Params *params, GError **error)
{
    const json_t *name = params_value(params, "member");
    Id member = name ? params_member_named(tx, name, error) : 0;
    gint64 seconds = 0;
    return (member || !name) &&
           club_extend(tx, field_int(params->values, "game"), member,
                       input_seconds(params_text(params, "time"), &seconds) ? seconds : 0,
                       params_text(params, "reason"), error);
}

static bool grant(WriteTx *tx, Params *params, GError **error)
{
    Id member = params_member(tx, params, "member", error);
    return member && club_grant_leave(tx, member, params_optional(params, "from"),
                                      field_int(params->values, "days"),
                                      params_text(params, "reason"), error);
}

static bool pause_club(WriteTx *tx, Params *params, GError **error)
{
    return club_pause(tx, true, params_text(params, "reason"), error);
}

static bool resume_club(WriteTx *tx, Params *params, GError **error)
{
    return club_pause(tx, false, params_text(params, "reason"), error);
}

static const Page LEAVE = {"pages/leave.html", leave_page};
static const Page TIME = {"pages/desk-time.html", time_page, add_forms};

const Route routes_clock[] = {
    {GET, "/account/leave", "/api/leave", FOR_MEMBERS, .page = &LEAVE, .answer = leave_answer},
    {POST, "/account/leave", "/api/leave", FOR_MEMBERS,
     FIELDS({"from", FIELD_TEXT}, {"days", FIELD_NUMBER, REQUIRED}), .action = book, .page = &LEAVE,
     .then = "/account/leave?done=booked", .answer = leave_answer},
    {POST, "/account/leave/back", "/api/leave/back", FOR_MEMBERS, .action = come_back,
     .page = &LEAVE, .then = "/account/leave?done=back", .answer = leave_answer},
    {POST, "/account/leave/#/cancel", "/api/leave/#/cancel", FOR_MEMBERS, .action = cancel,
     .page = &LEAVE, .then = "/account/leave?done=cancelled", .answer = leave_answer},
    {GET, "/desk/time", "/api/time", FOR_ORGANISERS, .page = &TIME, .answer = time_answer},
    {POST, "/desk/time/extend", "/api/time/extend", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}, {"game", FIELD_NUMBER}, {"member", FIELD_TEXT},
            {"time", FIELD_TEXT, REQUIRED}),
     .read_form = read_extend_form, .action = extend, .page = &TIME, .form = "extend",
     .then = "/desk/time?done=extend", .answer = time_answer},
    {POST, "/desk/time/leave", "/api/time/leave", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}, {"member", FIELD_TEXT, REQUIRED},
            {"from", FIELD_TEXT}, {"days", FIELD_NUMBER, REQUIRED}),
     .action = grant, .page = &TIME, .form = "grant", .then = "/desk/time?done=grant",
     .answer = time_answer},
    {POST, "/desk/time/pause", "/api/time/pause", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}), .action = pause_club, .page = &TIME, .form = "pause",
     .then = "/desk/time?done=pause", .answer = time_answer},
    {POST, "/desk/time/resume", "/api/time/resume", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}), .action = resume_club, .page = &TIME,
     .form = "pause", .then = "/desk/time?done=pause", .answer = time_answer},
    {0},
};
