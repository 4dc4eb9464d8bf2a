/* An organiser renames, merges or erases a name from imported games. */
#include "daemon/club/past_member.h"
#include "daemon/query/past_member.h"
#include "daemon/web/dispatch.h"

static json_t *list(Request *request, GError **error)
{
    return query_past_members(request_read(request), error);
}

static json_t *one(Request *request, GError **error)
{
    return answer_as("person",
                     query_past_member(request_read(request), request_id(request), error));
}

static bool change_name(WriteTx *tx, Params *params, GError **error)
{
    return club_past_member_rename(tx, params->id, params_text(params, "name"), error);
}

static bool merge(WriteTx *tx, Params *params, GError **error)
{
    return club_past_member_merge(tx, params->id, params_text(params, "into"), error);
}

static bool erase(WriteTx *tx, Params *params, GError **error)
{
    return club_past_member_erase(tx, params->id, params_text(params, "confirm"), error);
}

static const Page LIST = {"pages/desk-past-members.html", list};
static const Page ONE = {"pages/desk-past-member.html", one};

const Route routes_past_member[] = {
    {GET, "/desk/past-members", "/api/desk/past-members", FOR_ORGANISERS, .page = &LIST},
    {GET, "/desk/past-members/#", NULL, FOR_ORGANISERS, .page = &ONE},
    {POST, "/desk/past-members/#", "/api/desk/past-members/#", FOR_ORGANISERS,
     LOOSE_FIELDS({"name", FIELD_TEXT, REQUIRED}), .action = change_name, .page = &ONE,
     .then = "/desk/past-members/#?done=saved", .answer = answer_done},
    {POST, "/desk/past-members/#/merge", "/api/desk/past-members/#/merge", FOR_ORGANISERS,
     LOOSE_FIELDS({"into", FIELD_TEXT, REQUIRED}), .action = merge, .page = &ONE,
     .then = "/desk/past-members?done=merged", .answer = answer_done},
    {POST, "/desk/past-members/#/erase", "/api/desk/past-members/#/erase", FOR_ORGANISERS,
     LOOSE_FIELDS({"confirm", FIELD_TEXT, REQUIRED}), .action = erase, .page = &ONE,
     .then = "/desk/past-members?done=erased", .answer = answer_done},
    {0},
};
