/* Pages and JSON for the club's own website, and choosing what is in them. */
#include "daemon/club/published.h"
#include "daemon/query/agenda.h"
#include "daemon/query/fields.h"
#include "daemon/query/published.h"
#include "daemon/web/dispatch.h"

/* Any site may frame these pages, so they have no script, no form and nothing about the asker. */
static const char EMBEDDED_POLICY[] =
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'none'; base-uri 'none'";

/* Takes over `data`, which may be NULL. */
static bool send_published(Request *request, const char *template, json_t *data, GError **error)
{
    json_auto_t *shown = data;
    if (!shown || !request_end_read(request, error))
        return false;
    if (request_is_from_program(request)) {
        json_object_del(shown, "title");
        respond_json(request, 200, json_incref(shown));
        respond_header(request, "Access-Control-Allow-Origin", "*");
        return true;
    }
    language_find(request_query(request, "language"), &request->locale.language);
    request->locale.zone = request->club->settings->club.timezone;
    respond_page(request, 200, template, json_incref(shown));
    respond_header(request, "Content-Security-Policy", EMBEDDED_POLICY);
    return true;
}

static bool ladder(Request *request, GError **error)
{
    return send_published(request, "pages/published-ladder.html",
                          query_published_ladder(request_read(request), request_id(request), error),
                          error);
}

static bool tournament(Request *request, GError **error)
{
    return send_published(
        request, "pages/published-tournament.html",
        query_published_tournament(request_read(request), request_id(request), error), error);
}

static bool agenda(Request *request, GError **error)
{
    json_t *data = query_published_agenda(request_read(request), error);
    if (data && request_is_from_program(request))
        json_object_set_new(
            data, "items",
            summaries_of(json_incref(json_object_get(data, "items")), agenda_item_public));
    return send_published(request, "pages/published-agenda.html", data, error);
}

static json_t *publishing(Request *request, GError **error)
{
    return query_publishing(request_read(request), error);
}

static void add_address(Request *request, json_t *data)
{
    json_object_set_new(data, "address", json_string(request->club->url));
}

static json_t *listing(Request *request, GError **error)
{
    return query_own_listing(request_read(request));
}

static bool publish(WriteTx *tx, Params *params, GError **error)
{
    return club_publish(tx, params_text(params, "kind"), params_count(params, "id", 0),
                        params_flag(params, "published", true), error);
}

static bool list_own_name(WriteTx *tx, Params *params, GError **error)
{
    return club_list_name(tx, tx->member, params_flag(params, "listed", false), error);
}

static bool list_name(WriteTx *tx, Params *params, GError **error)
{
    Id member = params_member(tx, params, "member", error);
    return member && club_list_name(tx, member, params_flag(params, "listed", false), error);
}

static const Page DESK = {"pages/desk-published.html", publishing, add_address};
static const Page OWN = {"pages/account-published.html", listing};

const Route routes_published[] = {
    {GET, "/published/ladders/#", "/api/published/ladders/#", FOR_ANYONE, .handler = ladder},
    {GET, "/published/tournaments/#", "/api/published/tournaments/#", FOR_ANYONE,
     .handler = tournament},
    {GET, "/published/agenda", "/api/published/agenda", FOR_ANYONE, .handler = agenda},
    {GET, "/desk/published", "/api/desk/published", FOR_ORGANISERS, .page = &DESK,
     .answer = publishing},
    {POST, "/desk/published", "/api/desk/published", FOR_ORGANISERS,
     FIELDS({"kind", FIELD_TEXT, REQUIRED}, {"id", FIELD_NUMBER}, {"published", FIELD_FLAG}),
     .action = publish, .page = &DESK, .then = "/desk/published?done=saved", .answer = publishing},
    {POST, "/desk/published/names", "/api/desk/published/names", FOR_ORGANISERS,
     FIELDS({"member", FIELD_TEXT, REQUIRED}, {"listed", FIELD_FLAG}), .action = list_name,
     .page = &DESK, .then = "/desk/published?done=saved", .answer = publishing},
    {GET, "/account/published", "/api/account/published", FOR_MEMBERS, .page = &OWN,
     .answer = listing},
    {POST, "/account/published", "/api/account/published", FOR_MEMBERS,
     FIELDS({"listed", FIELD_FLAG}), .action = list_own_name, .page = &OWN,
     .then = "/account/published?done=saved", .answer = listing},
    {0},
};
