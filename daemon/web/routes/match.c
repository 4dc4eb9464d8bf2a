/* A match, as a page and in the JSON API. */
#include "daemon/query/match.h"
#include "daemon/club/match.h"
#include "daemon/web/respond.h"

static bool show_match(Request *request, GError **error)
{
    json_auto_t *match = query_match(request_read(request), request_id(request), error);
    if (!match)
        return false;
    if (request_is_from_program(request))
        return respond_json(request, 200, match_summary(match));
    return respond_page(request, 200, "pages/match.html", json_pack("{s:O}", "match", match));
}

static bool give_up(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    if (!write_end(&tx, club_match_give_up(&tx, request_id(request), tx.member, error), error))
        return false;
    if (request_is_from_program(request))
        return show_match(request, error);
    return respond_redirect(request, "/matches/%" G_GINT64_FORMAT, request_id(request));
}

const Route routes_match[] = {
    {"GET", "/matches/#", FOR_READERS, show_match},
    {"POST", "/matches/#/give-up", FOR_MEMBERS, give_up},
    {"GET", "/api/matches/#", FOR_READERS, show_match},
    {"POST", "/api/matches/#/give-up", FOR_MEMBERS, give_up},
    {NULL},
};
