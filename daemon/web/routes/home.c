/* The first page: a member's games, or the way in. */
#include "daemon/query/home.h"
#include "daemon/web/respond.h"

static bool show_home(Request *request, GError **error)
{
    if (request->member)
        return respond_page(request, 200, "pages/home.html", query_home(request_read(request)));
    if (request->club->demo)
        return respond_redirect(request, "/demo");
    bool public = request->club->settings->club.public;
    return respond_page(request, 200, public ? "pages/visitor.html" : "pages/sign-in.html",
                        json_object());
}

const Route routes_home[] = {
    {"GET", "/", FOR_ANYONE, show_home},
    {NULL},
};
