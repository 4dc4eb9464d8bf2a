/* The first page, signing in by a mailed link or code and out, and a visitor's choice of language.
 */
#include "daemon/club/sign_in.h"
#include "daemon/query/front_page.h"
#include "daemon/query/home.h"
#include "daemon/query/sign_in.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/gate.h"
#include "daemon/web/repeat.h"

enum { LONGEST_LABEL = 200 };

static json_t *home_page(Request *request)
{
    json_t *home = query_home(request_read(request));
    g_autofree char *pulse = query_home_version(request_read(request));
    json_object_update_new(home, json_pack("{s:s, s:i}", "pulse", pulse, "turns",
                                           (int)json_array_size(json_object_get(home, "mine"))));
    return home;
}

static bool show_home_pulse(Request *request, GError **error)
{
    char *pulse = query_home_version(request_read(request));
    return respond_bytes(request, "text/plain", g_bytes_new_take(pulse, strlen(pulse)));
}

static bool show_home(Request *request, GError **error)
{
    if (request->member)
        return respond_page(request, 200, "pages/home.html", home_page(request));
    if (request->club->demo)
        return respond_redirect(request, "/demo");
    bool public = request->club->settings->club.public;
    return respond_page(request, 200, public ? "pages/visitor.html" : "pages/sign-in.html",
                        answer_as("front", query_front_page(request_read(request))));
}

static json_t *form_page(Request *request, GError **error)
{
    bool posted = request->route->method == POST;
    g_autofree char *email = input_line(request_field(request, "email"));
    return json_pack(
        "{s:s, s:s}", "email", email, "next",
        own_path(posted ? request_field(request, "next") : request_query(request, "next")));
}

/* The answer is the same whether or not the address is a member's. */
static bool mail_link(WriteTx *tx, Params *params, GError **error)
{
    g_autofree char *email = input_line(params_text(params, "email"));
    if (!input_is_address(email))
        return refuse(error, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", email);
    club_mail_sign_in(tx, email, own_path(params_text(params, "next")));
    return true;
}

static bool show_sent(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/sign-in-sent.html", form_page(request, error));
}

static bool show_spent(Request *request, const GError *refusal)
{
    const char *next = own_path(request_query(request, "next"));
    /* Members open the same mail again and again. */
    if (request->proof == PROOF_SESSION)
        return respond_redirect(request, "%s", next);
    return respond_refused_page(request, refusal, "pages/sign-in.html",
                                json_pack("{s:s}", "next", next));
}

/* Mail scanners open links, so only the button uses one up. */
static bool show_button(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    g_autoptr(Member) member =
        query_member(tx, query_credential(tx, CREDENTIAL_LINK, request->values[0]));
    if (member) {
        request->locale = member_locale(request->club, member);
        return respond_page(request, 200, "pages/sign-in-button.html",
                            json_pack("{s:s, s:s}", "name", member->name, "next",
                                      own_path(request_query(request, "next"))));
    }
    g_autoptr(GError) refusal = NULL;
    refuse(&refusal, REFUSED_FORBIDDEN, "club.link_spent", NULL);
    return show_spent(request, refusal);
}

static bool read_browser(Request *request, GError **error)
{
    const char *agent = request_header(request, "User-Agent");
    g_autofree char *cut = g_strndup(agent ? agent : "", LONGEST_LABEL);
    g_autofree char *label = input_line(cut);
    params_set(&request->params, "label", json_string(label));
    return true;
}

/* A browser drops the answer to the first of two taps, so the second gets the same session. */
static bool begin_session(Request *request, Action action, GError **error)
{
    return params_read(request, error) && repeat_run_once(request, read_browser, action, error);
}

static bool enter(Request *request, const char *session)
{
    respond_redirect(request, "%s", own_path(request_field(request, "next")));
    respond_session(request, session);
    return true;
}

static bool take_link(WriteTx *tx, Params *params, GError **error)
{
    g_autofree char *session =
        club_sign_in(tx, params->segment, params_text(params, "label"), error);
    params_set(params, "session", json_string(session));
    return session;
}

static bool use_link(Request *request, GError **error)
{
    if (!begin_session(request, take_link, error))
        return refusal_is(*error, "club.link_spent") && show_spent(request, *error);
    return enter(request, params_text(&request->params, "session"));
}

/* It succeeds for a wrong code too, so that the try is counted. */
static bool take_code(WriteTx *tx, Params *params, GError **error)
{
    g_autofree char *email = input_line(params_text(params, "email"));
    g_autofree char *session =
        club_sign_in_by_code(tx, email, params_text(params, "code"), params_text(params, "label"));
    params_set(params, "session", json_string(session));
    return true;
}

static bool use_code(Request *request, GError **error)
{
    if (!begin_session(request, take_code, error))
        return refusal_is(*error, "repeat.form_changed") &&
               respond_refused_page(request, *error, "pages/sign-in-sent.html",
                                    form_page(request, NULL));
    const char *session = params_optional(&request->params, "session");
    if (session)
        return enter(request, session);
    g_autoptr(GError) refusal = NULL;
    refuse(&refusal, REFUSED_FORBIDDEN, "club.wrong_code", NULL);
    return respond_refused_page(request, refusal, "pages/sign-in-sent.html",
                                form_page(request, NULL));
}

static bool sign_out(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    if (request->proof == PROOF_SESSION)
        club_sign_out(&tx, request->secret);
    if (!write_end(&tx, true, error))
        return false;
    respond_redirect(request, "/");
    respond_session(request, NULL);
    return true;
}

static bool choose_language(Request *request, GError **error)
{
    const char *code = request_field(request, "language");
    Language language;
    if (!language_find(code, &language))
        return refuse(error, REFUSED_BY_RULES, "member.bad_language", "{s:s}", "language", code);
    g_autofree char *cookie =
        g_strdup_printf(LANGUAGE_COOKIE "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax",
                        language_code(language), (int)(365 * DAY));
    respond_redirect(request, "%s", own_path(request_field(request, "next")));
    respond_header(request, "Set-Cookie", cookie);
    return true;
}

static const Page FORM = {"pages/sign-in.html", form_page};

const Route routes_sign_in[] = {
    {GET, "/", NULL, FOR_ANYONE, .handler = show_home},
    {GET, "/pulse", NULL, FOR_MEMBERS, .handler = show_home_pulse},
    {GET, "/sign-in", NULL, FOR_ANYONE, .page = &FORM},
    {POST, "/sign-in", NULL, FOR_ANYONE,
     FIELDS({"email", FIELD_TEXT, REQUIRED}, {"next", FIELD_TEXT}), .action = mail_link,
     .page = &FORM, .respond = show_sent},
    {GET, "/sign-in/*", NULL, FOR_ANYONE, .handler = show_button},
    {POST, "/sign-in/*", NULL, FOR_ANYONE, .handler = use_link},
    {GET, "/sign-in-code", NULL, FOR_ANYONE, .page = &FORM},
    {POST, "/sign-in-code", NULL, FOR_ANYONE, FIELDS({"email", FIELD_TEXT}, {"code", FIELD_TEXT}),
     .handler = use_code},
    {POST, "/sign-out", NULL, FOR_MEMBERS, .handler = sign_out},
    {POST, "/language", NULL, FOR_ANYONE, .handler = choose_language},
    {0},
};
