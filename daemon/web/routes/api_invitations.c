/* The JSON API: invitations, offers and rematches. */
#include "daemon/club/invitation.h"
#include "daemon/query/fields.h"
#include "daemon/query/invitation.h"
#include "daemon/web/api_fields.h"

enum { OFFERS_LISTED = 500 };

static bool respond_invitation(Request *request, unsigned status, Id id, GError **error)
{
    json_auto_t *invitation = query_invitation(request_read(request), id, error);
    return invitation && respond_json(request, status, invitation_summary(invitation));
}

/* A whole number that may be left out. */
static bool read_number(Request *request, const char *name, int *number, GError **error)
{
    json_t *value = NULL;
    if (!request_json_member(request, name, JSON_INTEGER, false, &value, error))
        return false;
    if (value)
        *number = (int)CLAMP(json_integer_value(value), 0, G_MAXINT);
    return true;
}

static bool read_proposal(Request *request, Proposal *proposal, GError **error)
{
    *proposal = (Proposal){.games = 1};
    return api_read_plan(request, &proposal->plan, error) &&
           read_number(request, "games", &proposal->games, error) &&
           api_flag(request, "by_lot", true, &proposal->seats_by_lot, error);
}

static bool invite(Request *request, GError **error)
{
    Proposal proposal;
    json_t *names = NULL;
    if (!read_proposal(request, &proposal, error) ||
        !request_json_member(request, "players", JSON_ARRAY, true, &names, error))
        return false;
    WriteTx tx = request_write(request);
    bool seated = api_seat_opponents(&tx, names, &proposal.plan, error);
    Id id = seated ? club_propose(&tx, &proposal, error) : 0;
    return write_end(&tx, id != 0, error) && respond_invitation(request, 201, id, error);
}

static bool offer(Request *request, GError **error)
{
    Proposal proposal;
    if (!read_proposal(request, &proposal, error))
        return false;
    proposal.plan.seats = 2;
    proposal.plan.members[0] = request->member->id;
    if (!read_number(request, "seats", &proposal.plan.seats, error))
        return false;
    WriteTx tx = request_write(request);
    Id id = club_propose(&tx, &proposal, error);
    return write_end(&tx, id != 0, error) && respond_invitation(request, 201, id, error);
}

static bool rematch(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    Id id = club_rematch(&tx, request_id(request), error);
    return write_end(&tx, id != 0, error) && respond_invitation(request, 200, id, error);
}

static bool show(Request *request, GError **error)
{
    return respond_invitation(request, 200, request_id(request), error);
}

static bool answer(Request *request, GError **error)
{
    bool yes = g_str_has_suffix(request->route->path, "/accept");
    WriteTx tx = request_write(request);
    return write_end(&tx, club_answer_invitation(&tx, request_id(request), yes, error), error) &&
           show(request, error);
}

static bool list_invitations(Request *request, GError **error)
{
    json_t *open = query_invitations_open(request_read(request));
    return respond_json(request, 200,
                        json_pack("{s:o}", "invitations", summaries_of(open, invitation_summary)));
}

static bool list_offers(Request *request, GError **error)
{
    json_t *offers = query_offers(request_read(request), OFFERS_LISTED);
    return respond_json(request, 200,
                        json_pack("{s:o}", "offers", summaries_of(offers, invitation_summary)));
}

const Route routes_api_invitations[] = {
    {"GET", "/api/invitations", FOR_MEMBERS, list_invitations},
    {"POST", "/api/invitations", FOR_MEMBERS, invite},
    {"GET", "/api/invitations/#", FOR_MEMBERS, show},
    {"POST", "/api/invitations/#/accept", FOR_MEMBERS, answer},
    {"POST", "/api/invitations/#/decline", FOR_MEMBERS, answer},
    {"GET", "/api/offers", FOR_MEMBERS, list_offers},
    {"POST", "/api/offers", FOR_MEMBERS, offer},
    {"POST", "/api/games/#/rematch", FOR_MEMBERS, rematch},
    {NULL},
};
