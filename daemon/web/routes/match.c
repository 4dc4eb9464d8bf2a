/* Matches. */
#include "daemon/club/match.h"
#include "daemon/query/match.h"
#include "daemon/web/dispatch.h"

static json_t *match_page(Request *request, GError **error)
{
    return answer_as("match", query_match(request_read(request), request_id(request), error));
}

static json_t *match_answer(Request *request, GError **error)
{
    json_auto_t *match = query_match(request_read(request), request_id(request), error);
    return match ? match_summary(match) : NULL;
}

static bool give_up(WriteTx *tx, Params *params, GError **error)
{
    return club_match_give_up(tx, params->id, tx->member, error);
}

static const Page MATCH = {"pages/match.html", match_page};

const Route routes_match[] = {
    {GET, "/matches/#", "/api/matches/#", FOR_READERS, .page = &MATCH, .answer = match_answer},
    {POST, "/matches/#/give-up", "/api/matches/#/give-up", FOR_MEMBERS, .action = give_up,
     .then = "/matches/#", .answer = match_answer},
    {0},
};
