/* Inviting members to a game, and answering. */
#include "daemon/query/invitation.h"
#include "daemon/club/invitations.h"
#include "daemon/web/respond.h"

static json_t *form(Request *request, const char *kind, const json_t *picked)
{
    json_t *data = query_invitation_choices(request_reading(request));
    json_object_set_new(data, "kind", json_string(kind && *kind ? kind : GAME_KINDS[0]->name));
    json_object_set_new(data, "seating", json_string(request_field(request, "seating")));
    json_t *places = json_array();
    for (size_t i = 0; i < MAX_SEATS - 1; i++)
        json_array_append_new(places, json_pack("{s:O?}", "picked", json_array_get(picked, i)));
    json_object_set_new(data, "places", places);
    return data;
}

static bool show_form(Request *request, GError **error)
{
    json_auto_t *picked = json_pack("[s*]", request_query(request, "with"));
    return respond_page(request, 200, "pages/invite.html",
                        form(request, request_query(request, "game"), picked));
}

/* The host sits in seat `host_seat`, or last if there are fewer, and the guests in their order. */
static Id invite(Act *act, const char *kind, const json_t *names, gint64 host_seat, GError **error)
{
    GamePlan plan = {kind};
    bool seated = false;
    EACH_ITEM(name, names) {
        if (!*json_string_value(name) || plan.seats + !seated == MAX_SEATS)
            continue;
        if (!seated && plan.seats + 1 == host_seat) {
            plan.members[plan.seats++] = act->member;
            seated = true;
        }
        Id guest = member_find(act->db, json_string_value(name), REFUSED_BY_RULES, error);
        if (!guest)
            return 0;
        plan.members[plan.seats++] = guest;
    }
    if (!seated)
        plan.members[plan.seats++] = act->member;
    return club_invite(act, &plan, !host_seat, error);
}

static bool send_invitation(Request *request, GError **error)
{
    json_auto_t *names = request_fields(request, "guest");
    const char *kind = request_field(request, "game");
    Act act = request_act(request);
    Id id = invite(&act, kind, names, input_count(request_field(request, "seating")), error);
    if (act_end(&act, id != 0, error))
        return respond_redirect(request, "/invitations/%" G_GINT64_FORMAT "?done=sent", id);
    return respond_refused_page(request, *error, "pages/invite.html", form(request, kind, names));
}

static bool show_invitation(Request *request, GError **error)
{
    json_t *invitation = query_invitation(request_reading(request), request_id(request), error);
    return invitation && respond_page(request, 200, "pages/invitation.html",
                                      json_pack("{s:o}", "invitation", invitation));
}

static bool answer(Request *request, bool yes, GError **error)
{
    Id id = request_id(request);
    Act act = request_act(request);
    if (!act_end(&act, club_answer_invitation(&act, id, yes, error), error))
        return false;
    json_auto_t *invitation = query_invitation(request_reading(request), id, NULL);
    Id game = field_int(invitation, "game");
    if (game && request->proof != PROOF_KEY)
        return respond_redirect(request, "/games/%" G_GINT64_FORMAT, game);
    return respond_redirect(request, "/invitations/%" G_GINT64_FORMAT, id);
}

static bool accept_invitation(Request *request, GError **error)
{
    return answer(request, true, error);
}

static bool decline_invitation(Request *request, GError **error)
{
    return answer(request, false, error);
}

const Route routes_invitation[] = {
    {"GET", "/invitations/new", FOR_MEMBERS, show_form},
    {"POST", "/invitations/new", FOR_MEMBERS, send_invitation},
    {"GET", "/invitations/#", FOR_MEMBERS, show_invitation, KEY_FOR_INVITATION},
    {"POST", "/invitations/#/accept", FOR_MEMBERS, accept_invitation, KEY_FOR_INVITATION},
    {"POST", "/invitations/#/decline", FOR_MEMBERS, decline_invitation, KEY_FOR_INVITATION},
    {NULL},
};
