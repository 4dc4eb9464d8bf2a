/* The JSON API: leave, gifts of time, and what an organiser does to the clocks. */
#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/leave.h"
#include "daemon/query/leave.h"
#include "daemon/web/api.h"

static bool show_leave(Request *request, GError **error)
{
    return respond_json(request, 200, times_as_text(query_leave(request_read(request))));
}

static bool read_period(Request *request, json_t **from, json_t **days, GError **error)
{
    return request_json_member(request, "from", JSON_STRING, false, from, error) &&
           request_json_member(request, "days", JSON_INTEGER, true, days, error);
}

static bool book(Request *request, GError **error)
{
    json_t *from = NULL, *days = NULL;
    if (!read_period(request, &from, &days, error))
        return false;
    WriteTx tx = request_write(request);
    bool booked = club_book_leave(&tx, json_string_value(from), json_integer_value(days), error);
    return write_end(&tx, booked, error) && show_leave(request, error);
}

static bool come_back(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return write_end(&tx, club_come_back(&tx, error), error) && show_leave(request, error);
}

static bool cancel(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return write_end(&tx, club_cancel_leave(&tx, request_id(request), error), error) &&
           show_leave(request, error);
}

static bool give_time(Request *request, GError **error)
{
    json_t *turn = NULL;
    if (!request_json_member(request, "turn", JSON_INTEGER, true, &turn, error))
        return false;
    WriteTx tx = request_write(request);
    g_autoptr(Game) game = club_own_game(&tx, request_id(request), error);
    bool given =
        game && club_give_time(&tx, game, (int)CLAMP(json_integer_value(turn), 0, G_MAXINT), error);
    return write_end(&tx, given, error) &&
           api_respond_game(request, 200, request_id(request), error);
}

static bool show_time(Request *request, GError **error)
{
    json_t *time = query_club_time(request_read(request), error);
    return time && respond_json(request, 200, times_as_text(time));
}

typedef bool (*Deed)(WriteTx *tx, Request *request, const char *reason, GError **error);

static bool act_with_reason(Request *request, Deed deed, GError **error)
{
    json_t *reason = NULL;
    if (!request_json_member(request, "reason", JSON_STRING, true, &reason, error))
        return false;
    WriteTx tx = request_write(request);
    return write_end(&tx, deed(&tx, request, json_string_value(reason), error), error) &&
           show_time(request, error);
}

static bool do_extend(WriteTx *tx, Request *request, const char *reason, GError **error)
{
    json_t *game = NULL, *name = NULL, *time = NULL;
    if (!request_json_member(request, "game", JSON_INTEGER, false, &game, error) ||
        !request_json_member(request, "member", JSON_STRING, false, &name, error) ||
        !request_json_member(request, "time", JSON_STRING, true, &time, error))
        return false;
    Id member = name ? api_member(tx->db, name, error) : 0;
    gint64 seconds = 0;
    return (member || !name) &&
           club_extend(tx, json_integer_value(game), member,
                       input_seconds(json_string_value(time), &seconds) ? seconds : 0, reason,
                       error);
}

static bool do_grant(WriteTx *tx, Request *request, const char *reason, GError **error)
{
    json_t *name = NULL, *from = NULL, *days = NULL;
    if (!request_json_member(request, "member", JSON_STRING, true, &name, error) ||
        !read_period(request, &from, &days, error))
        return false;
    Id member = api_member(tx->db, name, error);
    return member && club_grant_leave(tx, member, json_string_value(from), json_integer_value(days),
                                      reason, error);
}

static bool do_pause(WriteTx *tx, Request *request, const char *reason, GError **error)
{
    return club_pause(tx, g_str_has_suffix(request->route->path, "pause"), reason, error);
}

static bool extend(Request *request, GError **error)
{
    return act_with_reason(request, do_extend, error);
}

static bool grant(Request *request, GError **error)
{
    return act_with_reason(request, do_grant, error);
}

static bool pause_or_resume(Request *request, GError **error)
{
    return act_with_reason(request, do_pause, error);
}

const Route routes_api_time[] = {
    {"GET", "/api/leave", FOR_MEMBERS, show_leave},
    {"POST", "/api/leave", FOR_MEMBERS, book},
    {"POST", "/api/leave/back", FOR_MEMBERS, come_back},
    {"POST", "/api/leave/#/cancel", FOR_MEMBERS, cancel},
    {"POST", "/api/games/#/gift", FOR_MEMBERS, give_time},
    {"GET", "/api/time", FOR_ORGANISERS, show_time},
    {"POST", "/api/time/extend", FOR_ORGANISERS, extend},
    {"POST", "/api/time/leave", FOR_ORGANISERS, grant},
    {"POST", "/api/time/pause", FOR_ORGANISERS, pause_or_resume},
    {"POST", "/api/time/resume", FOR_ORGANISERS, pause_or_resume},
    {NULL},
};
