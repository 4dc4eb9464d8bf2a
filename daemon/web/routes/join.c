/* A stranger asking to join, as pages and as JSON. */
#include "daemon/club/application.h"
#include "daemon/model/club_rules.h"
#include "daemon/query/member.h"
#include "daemon/web/screen.h"

static json_t *whether_open(Request *request, GError **error)
{
    return json_pack("{s:b}", "open", club_takes_applicants(request_read(request)->db));
}

static json_t *good_link(Request *request, GError **error)
{
    return query_join_link(request_read(request), request->values[0], error) ? json_object() : NULL;
}

static const Screen JOIN = {"pages/join.html", whether_open};
static const Screen APPLY = {"pages/join-apply.html", good_link};

static bool show_join(Request *request, GError **error)
{
    return screen_show(request, &JOIN, error);
}

static bool mail_link(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_join_ask(tx, given_text(given, "email"), request->locale.language, error);
}

static bool ask(Request *request, GError **error)
{
    return screen_submit(request, &(Submission){mail_link, "email", &JOIN, "/join?done=mailed"},
                         error);
}

static bool show_apply(Request *request, GError **error)
{
    return screen_show(request, &APPLY, error) || screen_refuse(request, &JOIN, NULL, error);
}

static bool introduce(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_join_apply(tx, request->values[0], given_text(given, "name"),
                           given_text(given, "note"), error);
}

static bool apply(Request *request, GError **error)
{
    return screen_submit(
        request, &(Submission){introduce, "name note", &APPLY, "/join?done=applied"}, error);
}

const Route routes_join[] = {
    {"GET", "/join", FOR_ANYONE, show_join},     {"POST", "/join", FOR_ANYONE, ask},
    {"GET", "/join/*", FOR_ANYONE, show_apply},  {"POST", "/join/*", FOR_ANYONE, apply},
    {"GET", "/api/join", FOR_ANYONE, show_join}, {"POST", "/api/join", FOR_ANYONE, ask},
    {"POST", "/api/join/*", FOR_ANYONE, apply},  {NULL},
};
