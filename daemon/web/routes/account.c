/* A member's own settings, as pages and as JSON. */
#include "daemon/club/member.h"
#include "daemon/club/sign_in.h"
#include "daemon/query/member.h"
#include "daemon/web/screen.h"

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

static const Screen ACCOUNT = {"pages/account.html", account, add_choices};
static const Screen ACCESS = {"pages/account-access.html", account};
static const Screen ERASE = {"pages/account-erase.html", account};

static bool show_account(Request *request, GError **error)
{
    return screen_show(request, &ACCOUNT, error);
}

static bool prefer(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    const char *name = field_text(given, "name");
    return (!name || club_member_rename(tx, tx->member, name, error)) &&
           club_member_prefer(tx, field_text(given, "language"), field_text(given, "timezone"),
                              error);
}

static bool save_account(Request *request, GError **error)
{
    return screen_submit(
        request,
        &(Submission){prefer, "name language timezone", &ACCOUNT, "/account?done=saved", &ACCOUNT},
        error);
}

static bool ask_address(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_address_ask(tx, given_text(given, "email"), error);
}

static bool change_address(Request *request, GError **error)
{
    return screen_submit(
        request, &(Submission){ask_address, "email", &ACCOUNT, "/account?done=asked", &ACCOUNT},
        error);
}

/* Mail scanners open links, so only the button confirms. */
static bool show_new_address(Request *request, GError **error)
{
    g_autofree char *email = query_new_address(request_read(request), request->values[0]);
    if (email)
        return respond_page(request, 200, "pages/account-address.html",
                            json_pack("{s:s}", "email", email));
    refuse(error, REFUSED_FORBIDDEN, "member.address_link_spent", NULL);
    return screen_refuse(request, &ACCOUNT, NULL, error);
}

static bool take_address(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_address_confirm(tx, request->values[0], error);
}

static bool confirm_address(Request *request, GError **error)
{
    return screen_submit(
        request, &(Submission){take_address, "", &ACCOUNT, "/account?done=moved", &ACCOUNT}, error);
}

static bool show_access(Request *request, GError **error)
{
    return screen_show(request, &ACCESS, error);
}

/* The token is not stored, so this answer is the only place where it is ever shown. */
static bool make_token(Request *request, GError **error)
{
    json_auto_t *given = screen_given(request, "label", error);
    if (!given)
        return false;
    WriteTx tx = request_write(request);
    g_autofree char *token = club_own_api_token(&tx, given_text(given, "label"), error);
    if (!write_end(&tx, token != NULL, error))
        return screen_refuse(request, &ACCESS, given, error);
    json_t *made = json_pack("{s:s}", "token", token);
    return request_is_from_program(request) ? respond_json(request, 201, made)
                                            : screen_show_with(request, &ACCESS, made, error);
}

static bool end_access(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    if (request->values[0])
        club_revoke(tx, request_id(request));
    else
        club_revoke_others(tx, request->secret);
    return true;
}

static bool revoke_access(Request *request, GError **error)
{
    return screen_submit(
        request, &(Submission){end_access, "", &ACCESS, "/account/access?done=revoked", &ACCESS},
        error);
}

static bool download(Request *request, GError **error)
{
    json_auto_t *data = query_my_data(request_read(request), error);
    if (!data || !read_end(&request->tx, error))
        return false;
    char *text = json_dumps(data, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    return respond_bytes(request, "application/json", g_bytes_new_take(text, strlen(text))) &&
           respond_as_download(request, "my-data.json");
}

static bool show_erase(Request *request, GError **error)
{
    return screen_show(request, &ERASE, error);
}

static bool erase_me(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_member_erase(tx, tx->member, given_text(given, "confirm"), SETTLE_RESIGN, NULL,
                             error);
}

static bool erase(Request *request, GError **error)
{
    return screen_submit(request, &(Submission){erase_me, "confirm", &ERASE, "/goodbye"}, error);
}

static bool show_goodbye(Request *request, GError **error)
{
    if (request->member)
        return respond_redirect(request, "/account");
    return respond_page(request, 200, "pages/goodbye.html", json_object());
}

const Route routes_account[] = {
    {"GET", "/account", FOR_MEMBERS, show_account},
    {"POST", "/account", FOR_MEMBERS, save_account},
    {"POST", "/account/address", FOR_MEMBERS, change_address},
    {"GET", "/account/address/*", FOR_MEMBERS, show_new_address},
    {"POST", "/account/address/*", FOR_MEMBERS, confirm_address},
    {"GET", "/account/access", FOR_MEMBERS, show_access},
    {"POST", "/account/tokens", FOR_MEMBERS, make_token},
    {"POST", "/account/access/#/revoke", FOR_MEMBERS, revoke_access},
    {"POST", "/account/access/revoke-others", FOR_MEMBERS, revoke_access},
    {"GET", "/account/data", FOR_MEMBERS, download},
    {"GET", "/account/erase", FOR_MEMBERS, show_erase},
    {"POST", "/account/erase", FOR_MEMBERS, erase},
    {"GET", "/goodbye", FOR_ANYONE, show_goodbye},
    {"GET", "/api/account", FOR_MEMBERS, show_account},
    {"POST", "/api/account", FOR_MEMBERS, save_account},
    {"POST", "/api/account/address", FOR_MEMBERS, change_address},
    {"POST", "/api/account/address/*", FOR_MEMBERS, confirm_address},
    {"POST", "/api/account/tokens", FOR_MEMBERS, make_token},
    {"POST", "/api/account/access/#/revoke", FOR_MEMBERS, revoke_access},
    {"POST", "/api/account/access/revoke-others", FOR_MEMBERS, revoke_access},
    {"GET", "/api/account/data", FOR_MEMBERS, download},
    {"POST", "/api/account/erase", FOR_MEMBERS, erase},
    {NULL},
};
