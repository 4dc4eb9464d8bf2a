/* Inviting members to a game, offering one to all, and answering. */
#include "daemon/club/invitation.h"
#include "daemon/query/fields.h"
#include "daemon/query/invitation.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/plan_form.h"

enum { OFFERS_SHOWN = 100, OFFERS_LISTED = 500 };

static json_t *picked_guests(Request *request)
{
    json_auto_t *posted = request_fields(request, "guest");
    json_t *picked = json_pack("[s*]", request_query(request, "with"));
    EACH_ITEM(name, posted)
        if (json_string_length(name) && json_array_size(picked) < MAX_SEATS - 1)
            json_array_append(picked, name);
    return picked;
}

/* A guest who was picked is still shown if the game that is chosen now has no seat for them. */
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

static json_t *usual_scorings(void)
{
    json_t *games = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        json_array_append_new(games,
                              json_pack("{s:o, s:b}", "title", game_kind_title(*kind), "on_points",
                                        ((*kind)->traits & GAME_MATCH_ON_POINTS) != 0));
    return games;
}

static bool is_against_bot(const json_t *data, const json_t *picked)
{
    EACH_ITEM(bot, json_object_get(json_object_get(data, "guests"), "bots"))
        if (json_equal(json_object_get(bot, "name"), json_array_get(picked, 0)))
            return true;
    return false;
}

/* The number of games follows the chosen game, until the member picks another than the usual. */
static void add_length(Request *request, json_t *data, const json_t *picked)
{
    bool match = field_flag(json_object_get(data, "plan"), "usually_a_match") &&
                 !is_against_bot(data, picked);
    const char *usual = match ? "4" : "1", *posted = request_field(request, "games");
    bool follows = !*posted || (*request_field(request, PLAN_REFRESH) &&
                                g_str_equal(posted, request_field(request, "was.games")));
    json_object_update_new(
        data, json_pack("{s:s, s:s}", "length", follows ? usual : posted, "usual_length", usual));
}

static json_t *new_page(Request *request, GError **error)
{
    json_t *plan = plan_form_show(request, CONTEST_NONE);
    json_t *data = json_pack("{s:o, s:o, s:b, s:s, s:I}", "plan", plan, "guests",
                             query_guest_choices(request_read(request), field_text(plan, "kind")),
                             "offering", false, "seating", request_field(request, "seating"),
                             "seats", (json_int_t)input_count(request_field(request, "seats")));
    json_auto_t *picked = picked_guests(request);
    add_seats(data, plan, picked);
    add_length(request, data, picked);
    json_object_update_new(data,
                           json_pack("{s:s, s:o}", "scoring", request_field(request, "scoring"),
                                     "usual_scorings", usual_scorings()));
    return data;
}

static void mark_as_offer(Request *request, json_t *data)
{
    json_object_set_new(data, "offering", json_true());
}

static json_t *invitation_page(Request *request, GError **error)
{
    return answer_as("invitation",
                     query_invitation(request_read(request), request_id(request), error));
}

static json_t *invitation_answer(Request *request, GError **error)
{
    json_auto_t *invitation = query_invitation(request_read(request), request_id(request), error);
    return invitation ? invitation_summary(invitation) : NULL;
}

static json_t *invitations_answer(Request *request, GError **error)
{
    return answer_as("invitations", summaries_of(query_invitations_open(request_read(request)),
                                                 invitation_summary));
}

static json_t *offers_page(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_t *own = json_array();
    json_auto_t *open = query_invitations_open(tx);
    EACH_ITEM(invitation, open)
        if (field_flag(invitation, "offer"))
            json_array_append(own, invitation);
    return json_pack("{s:o, s:o}", "offers", query_offers(tx, OFFERS_SHOWN), "own", own);
}

static json_t *offers_answer(Request *request, GError **error)
{
    return answer_as("offers", summaries_of(query_offers(request_read(request), OFFERS_LISTED),
                                            invitation_summary));
}

/* The form's `seating` is the host's seat, or empty for seats by lot. Returns the host's index,
 * which is the last if there are fewer seats. */
static int read_seating(Request *request, int seats)
{
    Params *params = &request->params;
    gint64 host_seat = input_count(request_field(request, "seating"));
    params_set(params, "by_lot", json_boolean(!host_seat));
    params_set(params, "games", json_integer(MAX(params_count(params, "games", 1), 1)));
    return (int)CLAMP(host_seat, 1, seats) - 1;
}

/* An empty `scoring` is the game's own. It is settled here, since without JavaScript the game can
 * be changed after the form was shown. */
static void read_scoring(Request *request)
{
    const GameKind *kind = game_kind_find(params_text(&request->params, "game"), NULL);
    if (!*request_field(request, "scoring"))
        params_set(&request->params, "scoring",
                   json_string(kind && kind->traits & GAME_MATCH_ON_POINTS ? "points" : "wins"));
}

static bool read_invitation_form(Request *request, GError **error)
{
    json_t *players = picked_guests(request);
    int host = read_seating(request, (int)json_array_size(players) + 1);
    json_array_insert_new(players, (size_t)host, json_string(request->member->name));
    params_set(&request->params, "players", players);
    read_scoring(request);
    return plan_form_read(request, error);
}

static bool read_offer_form(Request *request, GError **error)
{
    int seats = CLAMP(params_count(&request->params, "seats", 2), 2, MAX_SEATS);
    params_set(&request->params, "seats", json_integer(seats));
    params_set(&request->params, "host", json_integer(read_seating(request, seats)));
    read_scoring(request);
    return plan_form_read(request, error);
}

static bool propose(WriteTx *tx, Params *params, const GamePlan *plan, GError **error)
{
    const char *scoring = params_optional(params, "scoring");
    bool on_points = g_strcmp0(scoring, "points") == 0;
    if (scoring && !on_points && !g_str_equal(scoring, "wins"))
        return refuse(error, REFUSED_UNREADABLE, "match.scoring", NULL);
    Proposal proposal = {.plan = *plan,
                         .on_points = on_points,
                         .games = params_count(params, "games", 1),
                         .seats_by_lot = params_flag(params, "by_lot", true)};
    params->made = club_propose(tx, &proposal, error);
    return params->made;
}

static bool invite(WriteTx *tx, Params *params, GError **error)
{
    GamePlan plan = params_plan(params);
    return params_seat(tx, params, SEAT_PEOPLE_AND_BOTS, &plan, error) &&
           propose(tx, params, &plan, error);
}

static bool offer(WriteTx *tx, Params *params, GError **error)
{
    GamePlan plan = params_plan(params);
    plan.seats = params_count(params, "seats", 2);
    plan.members[params_count(params, "host", 0)] = tx->member;
    return propose(tx, params, &plan, error);
}

static bool accept_invitation(WriteTx *tx, Params *params, GError **error)
{
    return club_answer_invitation(tx, params->id, true, error);
}

static bool decline_invitation(WriteTx *tx, Params *params, GError **error)
{
    return club_answer_invitation(tx, params->id, false, error);
}

static bool rematch(WriteTx *tx, Params *params, GError **error)
{
    params->made = club_rematch(tx, params->id, error);
    return params->made;
}

static bool rematch_match(WriteTx *tx, Params *params, GError **error)
{
    params->made = club_rematch_match(tx, params->id, error);
    return params->made;
}

/* The game that the invitation started, or 0. */
static Id started_game(Request *request)
{
    json_auto_t *invitation = query_invitation(request_read(request), request_id(request), NULL);
    return field_int(invitation, "game");
}

/* An invitation's key doesn't open the game. */
static bool go_to_game_or_invitation(Request *request, GError **error)
{
    Id game = started_game(request);
    if (game && request->proof != PROOF_KEY)
        return respond_redirect(request, "/games/%" G_GINT64_FORMAT, game);
    return respond_redirect(request, "/invitations/%" G_GINT64_FORMAT, request_id(request));
}

/* A game's key opens only the old game. */
static bool go_on_after_rematch(Request *request, GError **error)
{
    if (request->proof != PROOF_KEY)
        return go_to_game_or_invitation(request, error);
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT "?done=%s", request->params.id,
                            started_game(request) ? "rematch-started" : "rematch-asked");
}

static const Page NEW_INVITATION = {"pages/invite.html", new_page};
static const Page NEW_OFFER = {"pages/invite.html", new_page, mark_as_offer};
static const Page INVITATION = {"pages/invitation.html", invitation_page};
static const Page OFFERS = {"pages/offers.html", offers_page};

const Route routes_invitation[] = {
    {GET, NULL, "/api/invitations", FOR_MEMBERS, .answer = invitations_answer},
    {GET, "/invitations/new", NULL, FOR_MEMBERS, .page = &NEW_INVITATION},
    {POST, "/invitations/new", "/api/invitations", FOR_MEMBERS,
     FIELDS(PLAN_FIELDS, {"games", FIELD_NUMBER}, PLAN_FLAG("by_lot"), {"scoring", FIELD_TEXT},
            {"players", FIELD_LIST, REQUIRED}),
     .read_form = read_invitation_form, .preview_button = PLAN_REFRESH, .action = invite,
     .page = &NEW_INVITATION, .respond = go_to_game_or_invitation, .answer = invitation_answer,
     .status = 201},
    {GET, "/invitations/#", "/api/invitations/#", FOR_MEMBERS, KEY_FOR_INVITATION,
     .page = &INVITATION, .answer = invitation_answer},
    {POST, "/invitations/#/accept", "/api/invitations/#/accept", FOR_MEMBERS, KEY_FOR_INVITATION,
     .action = accept_invitation, .respond = go_to_game_or_invitation, .answer = invitation_answer},
    {POST, "/invitations/#/decline", "/api/invitations/#/decline", FOR_MEMBERS, KEY_FOR_INVITATION,
     .action = decline_invitation, .respond = go_to_game_or_invitation,
     .answer = invitation_answer},
    {GET, "/offers", "/api/offers", FOR_MEMBERS, .page = &OFFERS, .answer = offers_answer},
    {GET, "/offers/new", NULL, FOR_MEMBERS, .page = &NEW_OFFER},
    {POST, "/offers/new", "/api/offers", FOR_MEMBERS,
     FIELDS(PLAN_FIELDS, {"games", FIELD_NUMBER}, PLAN_FLAG("by_lot"), {"seats", FIELD_NUMBER},
            {"scoring", FIELD_TEXT}),
     .read_form = read_offer_form, .preview_button = PLAN_REFRESH, .action = offer,
     .page = &NEW_OFFER, .respond = go_to_game_or_invitation, .answer = invitation_answer,
     .status = 201},
    {POST, "/matches/#/rematch", "/api/matches/#/rematch", FOR_MEMBERS, .action = rematch_match,
     .respond = go_to_game_or_invitation, .answer = invitation_answer},
    {POST, "/games/#/rematch", "/api/games/#/rematch", FOR_MEMBERS, KEY_FOR_GAME, .action = rematch,
     .respond = go_on_after_rematch, .answer = invitation_answer},
    {0},
};
