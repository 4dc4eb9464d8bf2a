/* A member's own leave, and the gift of time. */
#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/leave.h"
#include "daemon/query/leave.h"
#include "daemon/web/respond.h"

static json_t *leave_page(Request *request)
{
    json_t *data = query_leave(request_read(request));
    json_object_set_new(data, "typed",
                        json_pack("{s:s, s:s}", "days", request_field(request, "days"), "from",
                                  request_field(request, "from")));
    return data;
}

static bool show_leave(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/leave.html", leave_page(request));
}

static bool answer(Request *request, WriteTx *tx, bool done, const char *outcome, GError **error)
{
    if (write_end(tx, done, error))
        return respond_redirect(request, "/account/leave?done=%s", outcome);
    return respond_refused_page(request, *error, "pages/leave.html", leave_page(request));
}

static bool book(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    bool booked = club_book_leave(&tx, request_field(request, "from"),
                                  input_count(request_field(request, "days")), error);
    return answer(request, &tx, booked, "booked", error);
}

static bool come_back(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return answer(request, &tx, club_come_back(&tx, error), "back", error);
}

static bool cancel(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return answer(request, &tx, club_cancel_leave(&tx, request_id(request), error), "cancelled",
                  error);
}

static bool give_time(Request *request, GError **error)
{
    gint64 turn = input_count(request_field(request, "turn"));
    WriteTx tx = request_write(request);
    g_autoptr(Game) game = club_own_game(&tx, request_id(request), error);
    bool given = game && club_give_time(&tx, game, (int)MIN(turn, G_MAXINT), error);
    return write_end(&tx, given, error) &&
           respond_redirect(request, "/games/%" G_GINT64_FORMAT "?done=given", request_id(request));
}

const Route routes_leave[] = {
    {"GET", "/account/leave", FOR_MEMBERS, show_leave},
    {"POST", "/account/leave", FOR_MEMBERS, book},
    {"POST", "/account/leave/back", FOR_MEMBERS, come_back},
    {"POST", "/account/leave/#/cancel", FOR_MEMBERS, cancel},
    {"POST", "/games/#/gift", FOR_MEMBERS, give_time, KEY_FOR_GAME},
    {NULL},
};
