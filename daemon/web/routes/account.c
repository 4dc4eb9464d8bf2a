/* A member's own settings. */
#include "daemon/club/member.h"
#include "daemon/club/sign_in.h"
#include "daemon/query/member.h"
#include "daemon/web/dispatch.h"

static json_t *account(Request *request, GError **error)
{
    json_t *own = query_account(request_read(request), request->secret);
    if (!own)
        refuse(error, REFUSED_NOT_FOUND, "member.gone", NULL);
    return own ? json_pack("{s:o}", "account", own) : NULL;
}

/* A form that was refused keeps its choices. */
static void add_choices(Request *request, json_t *data)
{
    bool sent = *request_field(request, "language");
    json_object_set_new(
        data, "chosen",
        json_pack("{s:s, s:s?}", "language",
                  sent ? request_field(request, "language") : request->member->language, "timezone",
                  sent ? request_field(request, "timezone") : request->member->timezone));
    const char *clubs = g_time_zone_get_identifier(request->club->settings->club.timezone);
    json_object_set_new(data, "regions", query_zones(request->member->timezone));
    json_object_set_new(data, "club_zone", json_string(clubs));
}

static const Page ACCOUNT = {"pages/account.html", account, add_choices};

static bool save(WriteTx *tx, Params *params, GError **error)
{
    const char *name = params_optional(params, "name");
    return (!name || club_member_rename(tx, tx->member, name, error)) &&
           club_member_prefer(tx, params_optional(params, "language"),
                              params_optional(params, "timezone"), error);
}

static bool ask_address(WriteTx *tx, Params *params, GError **error)
{
    return club_address_ask(tx, params_text(params, "email"), error);
}

/* Mail scanners open links, so only the button confirms. */
static bool show_new_address(Request *request, GError **error)
{
    g_autofree char *email = query_new_address(request_read(request), request->values[0]);
    if (email)
        return respond_page(request, 200, "pages/account-address.html",
                            json_pack("{s:s}", "email", email));
    refuse(error, REFUSED_FORBIDDEN, "member.address_link_spent", NULL);
    return dispatch_refused_page(request, &ACCOUNT, *error);
}

static bool confirm_address(WriteTx *tx, Params *params, GError **error)
{
    return club_address_confirm(tx, params->segment, error);
}

/* The token is not stored, so the answer to this request is the only place where it is shown. */
static bool make_token(WriteTx *tx, Params *params, GError **error)
{
    g_autofree char *token = club_own_api_token(tx, params_text(params, "label"), error);
    params_set(params, "token", json_string(token));
    return token;
}

static json_t *token_answer(Request *request, GError **error)
{
    return json_pack("{s:s}", "token", params_text(&request->params, "token"));
}

static void add_new_token(Request *request, json_t *data)
{
    if (!request->refusal)
        json_object_set(data, "token", params_value(&request->params, "token"));
}

static bool revoke_one(WriteTx *tx, Params *params, GError **error)
{
    club_revoke(tx, params->id);
    return true;
}

static bool revoke_others(WriteTx *tx, Params *params, GError **error)
{
    club_revoke_others(tx, params->secret);
    return true;
}

static bool download(Request *request, GError **error)
{
    json_auto_t *data = query_my_data(request_read(request), error);
    if (!data || !request_end_read(request, error))
        return false;
    char *text = json_dumps(data, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    return respond_download(request, "application/json", "my-data.json",
                            g_bytes_new_take(text, strlen(text)));
}

static bool erase(WriteTx *tx, Params *params, GError **error)
{
    return club_member_erase(tx, tx->member, params_text(params, "confirm"), SETTLE_RESIGN, NULL,
                             error);
}

static bool show_goodbye(Request *request, GError **error)
{
    if (request->member)
        return respond_redirect(request, "/account");
    return respond_page(request, 200, "pages/goodbye.html", json_object());
}

static const Page ACCESS = {"pages/account-access.html", account, add_new_token};
static const Page ERASE = {"pages/account-erase.html", account};

const Route routes_account[] = {
    {GET, "/account", "/api/account", FOR_MEMBERS, .page = &ACCOUNT},
    {POST, "/account", "/api/account", FOR_MEMBERS,
     LOOSE_FIELDS({"name", FIELD_TEXT}, {"language", FIELD_TEXT}, {"timezone", FIELD_TEXT}),
     .action = save, .page = &ACCOUNT, .then = "/account?done=saved"},
    {POST, "/account/address", "/api/account/address", FOR_MEMBERS,
     LOOSE_FIELDS({"email", FIELD_TEXT, REQUIRED}), .action = ask_address, .page = &ACCOUNT,
     .then = "/account?done=asked"},
    {GET, "/account/address/*", NULL, FOR_MEMBERS, .handler = show_new_address},
    {POST, "/account/address/*", "/api/account/address/*", FOR_MEMBERS, NO_FIELDS,
     .action = confirm_address, .page = &ACCOUNT, .then = "/account?done=moved"},
    {GET, "/account/access", NULL, FOR_MEMBERS, .page = &ACCESS},
    {POST, "/account/tokens", "/api/account/tokens", FOR_MEMBERS,
     LOOSE_FIELDS({"label", FIELD_TEXT}), .action = make_token, .page = &ACCESS,
     .answer = token_answer, .status = 201},
    {POST, "/account/access/#/revoke", "/api/account/access/#/revoke", FOR_MEMBERS, NO_FIELDS,
     .action = revoke_one, .page = &ACCESS, .then = "/account/access?done=revoked"},
    {POST, "/account/access/revoke-others", "/api/account/access/revoke-others", FOR_MEMBERS,
     NO_FIELDS, .action = revoke_others, .page = &ACCESS, .then = "/account/access?done=revoked"},
    {GET, "/account/data", "/api/account/data", FOR_MEMBERS, .handler = download},
    {GET, "/account/erase", NULL, FOR_MEMBERS, .page = &ERASE},
    {POST, "/account/erase", "/api/account/erase", FOR_MEMBERS,
     LOOSE_FIELDS({"confirm", FIELD_TEXT, REQUIRED}), .action = erase, .page = &ERASE,
     .then = "/goodbye", .answer = answer_done},
    {GET, "/goodbye", NULL, FOR_ANYONE, .handler = show_goodbye},
    {0},
};
