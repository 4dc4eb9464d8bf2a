/* Inviting members to a game, offering one to all, and answering. */
#include "daemon/club/bot.h"
#include "daemon/club/invitation.h"
#include "daemon/query/invitation.h"
#include "daemon/web/plan_form.h"
#include "daemon/web/respond.h"

enum { OFFERS_SHOWN = 100 };

static bool is_offer(const Request *request)
{
    return g_str_has_prefix(request->route->path, "/offers");
}

static json_t *picked_guests(Request *request)
{
    json_auto_t *posted = request_fields(request, "guest");
    json_t *picked = json_pack("[s*]", request_query(request, "with"));
    EACH_ITEM(name, posted)
        if (json_string_length(name) && json_array_size(picked) < MAX_SEATS - 1)
            json_array_append(picked, name);
    return picked;
}

/* A guest who was picked stays in sight, even if the game that is chosen now has no seat for them.
 */
static void add_seats(json_t *data, const json_t *plan, const json_t *picked)
{
    json_t *places = json_array(), *counts = json_array();
    size_t most = (size_t)field_int(plan, "most_seats");
    for (size_t i = 0; i < MAX(most - 1, json_array_size(picked)); i++)
        json_array_append_new(places, json_pack("{s:O?}", "picked", json_array_get(picked, i)));
    for (size_t count = (size_t)field_int(plan, "least_seats"); count <= most; count++)
        json_array_append_new(counts, json_integer((json_int_t)count));
    json_object_update_new(data, json_pack("{s:o, s:o, s:b}", "places", places, "counts", counts,
                                           "for_two", most == 2));
}

static json_t *form(Request *request)
{
    json_t *plan = plan_form_show(request, CONTEST_NONE);
    json_t *data =
        json_pack("{s:o, s:o, s:b, s:s, s:s, s:I}", "plan", plan, "guests",
                  query_guest_choices(request_read(request), field_text(plan, "kind")), "offering",
                  is_offer(request), "seating", request_field(request, "seating"), "length",
                  request_field(request, "games"), "seats",
                  (json_int_t)input_count(request_field(request, "seats")));
    json_auto_t *picked = picked_guests(request);
    add_seats(data, plan, picked);
    return data;
}

static bool show_form(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/invite.html", form(request));
}

/* The host sits in seat `host_seat`, or last if there are fewer, and the guests in their order. */
static bool seat_players(WriteTx *tx, Request *request, Proposal *proposal, GError **error)
{
    GamePlan *plan = &proposal->plan;
    json_auto_t *names = is_offer(request) ? NULL : picked_guests(request);
    gint64 offered = input_count(request_field(request, "seats"));
    gint64 host_seat = input_count(request_field(request, "seating"));
    plan->seats = names ? (int)json_array_size(names) + 1 : (int)CLAMP(offered, 2, MAX_SEATS);
    proposal->seats_by_lot = !host_seat;
    size_t host = (size_t)CLAMP(host_seat, 1, plan->seats) - 1;
    plan->members[host] = tx->member;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        Id guest = club_player_named(tx, plan->kind, name, error);
        if (!guest)
            return false;
        plan->members[i < host ? i : i + 1] = guest;
    }
    return true;
}

/* To the game if it has started, unless the asker has only an invitation's key. */
static bool lead_on(Request *request, Id id)
{
    json_auto_t *invitation = query_invitation(request_read(request), id, NULL);
    Id game = field_int(invitation, "game");
    if (game && request->proof != PROOF_KEY)
        return respond_redirect(request, "/games/%" G_GINT64_FORMAT, game);
    return respond_redirect(request, "/invitations/%" G_GINT64_FORMAT, id);
}

static bool propose(Request *request, GError **error)
{
    if (plan_form_is_refresh(request))
        return show_form(request, error);
    gint64 games = input_count(request_field(request, "games"));
    Proposal proposal = {.games = (int)CLAMP(games, 1, G_MAXINT)};
    G_GNUC_UNUSED json_auto_t *options = plan_form_read(request, &proposal.plan);
    WriteTx tx = request_write(request);
    Id id = seat_players(&tx, request, &proposal, error) ? club_propose(&tx, &proposal, error) : 0;
    if (write_end(&tx, id != 0, error))
        return lead_on(request, id);
    return respond_refused_page(request, *error, "pages/invite.html", form(request));
}

static bool show_invitation(Request *request, GError **error)
{
    json_t *invitation = query_invitation(request_read(request), request_id(request), error);
    return invitation && respond_page(request, 200, "pages/invitation.html",
                                      json_pack("{s:o}", "invitation", invitation));
}

static bool show_offers(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_t *own = json_array();
    json_auto_t *open = query_invitations_open(tx);
    EACH_ITEM(invitation, open)
        if (field_flag(invitation, "offer"))
            json_array_append(own, invitation);
    return respond_page(
        request, 200, "pages/offers.html",
        json_pack("{s:o, s:o}", "offers", query_offers(tx, OFFERS_SHOWN), "own", own));
}

static bool answer(Request *request, bool yes, GError **error)
{
    WriteTx tx = request_write(request);
    return write_end(&tx, club_answer_invitation(&tx, request_id(request), yes, error), error) &&
           lead_on(request, request_id(request));
}

static bool accept_invitation(Request *request, GError **error)
{
    return answer(request, true, error);
}

static bool decline_invitation(Request *request, GError **error)
{
    return answer(request, false, error);
}

static bool rematch(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    Id id = club_rematch(&tx, request_id(request), error);
    if (!write_end(&tx, id != 0, error))
        return false;
    if (request->proof != PROOF_KEY)
        return lead_on(request, id);
    /* The key opens the old game alone. */
    json_auto_t *invitation = query_invitation(request_read(request), id, NULL);
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT "?done=%s", request_id(request),
                            field_int(invitation, "game") ? "rematch-started" : "rematch-asked");
}

const Route routes_invitation[] = {
    {"GET", "/invitations/new", FOR_MEMBERS, show_form},
    {"POST", "/invitations/new", FOR_MEMBERS, propose},
    {"GET", "/invitations/#", FOR_MEMBERS, show_invitation, KEY_FOR_INVITATION},
    {"POST", "/invitations/#/accept", FOR_MEMBERS, accept_invitation, KEY_FOR_INVITATION},
    {"POST", "/invitations/#/decline", FOR_MEMBERS, decline_invitation, KEY_FOR_INVITATION},
    {"GET", "/offers", FOR_MEMBERS, show_offers},
    {"GET", "/offers/new", FOR_MEMBERS, show_form},
    {"POST", "/offers/new", FOR_MEMBERS, propose},
    {"POST", "/games/#/rematch", FOR_MEMBERS, rematch, KEY_FOR_GAME},
    {NULL},
};
