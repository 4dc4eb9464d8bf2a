#include "daemon/demo/routes.h"

#include <string.h>

#include "daemon/club/sign_in.h"
#include "daemon/demo/mailbox.h"
#include "daemon/web/respond.h"
#include "db/member.h"

static bool show_members(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/demo.html",
                        json_pack("{s:o}", "members", db_roster(request_read(request)->db)));
}

static bool sign_in(WriteTx *tx, Params *params, GError **error)
{
    tx->member = member_find(tx->db, params_text(params, "name"), REFUSED_NOT_FOUND, error);
    g_autofree char *session = tx->member ? club_session(tx, "demo") : NULL;
    params_set(params, "session", json_string(session));
    return session;
}

static bool enter(Request *request, GError **error)
{
    respond_redirect(request, "/");
    respond_session(request, params_text(&request->params, "session"));
    return true;
}

static bool show_mailbox(Request *request, GError **error)
{
    bool all = !request->member || request_query(request, "all");
    json_t *letters = mailbox_list(request->club, all ? NULL : request->member->email);
    return respond_page(request, 200, "pages/demo-mailbox.html",
                        json_pack("{s:o, s:b}", "letters", letters, "all", all));
}

static json_t *find_letter(Request *request, GError **error)
{
    json_t *letter = mailbox_read(request->club, request->values[0]);
    if (!letter)
        refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    return letter;
}

static bool show_letter(Request *request, GError **error)
{
    json_t *letter = find_letter(request, error);
    return letter &&
           respond_page(request, 200, "pages/demo-mail.html", json_pack("{s:o}", "letter", letter));
}

/* Mail needs inline styles, which our pages forbid, so it is shown in a frame of its own. */
static bool show_letter_html(Request *request, GError **error)
{
    json_auto_t *letter = find_letter(request, error);
    const char *html = field_text(letter, "html");
    if (!html)
        return false;
    respond_bytes(request, "text/html; charset=utf-8", g_bytes_new(html, strlen(html)));
    respond_header(request, "Content-Security-Policy",
                   "default-src 'none'; style-src 'unsafe-inline'; img-src data:");
    return true;
}

static bool reply(Request *request, GError **error)
{
    json_auto_t *letter = find_letter(request, error);
    const char *outcome = NULL;
    return letter &&
           mailbox_reply(request->club, letter, request_field(request, "text"),
                         request_field(request, "once"), &outcome, error) &&
           respond_redirect(request, "/demo/mailbox?all=1&done=replied");
}

const Route DEMO_ROUTES[] = {
    {GET, "/demo", NULL, FOR_DEMO, .handler = show_members},
    {POST, "/demo", NULL, FOR_DEMO, FIELDS({"name", FIELD_TEXT}), .action = sign_in,
     .respond = enter},
    {GET, "/demo/mailbox", NULL, FOR_DEMO, .handler = show_mailbox},
    {GET, "/demo/mailbox/*", NULL, FOR_DEMO, .handler = show_letter},
    {POST, "/demo/mailbox/*", NULL, FOR_DEMO, .handler = reply},
    {GET, "/demo/mailbox/*/html", NULL, FOR_DEMO, .handler = show_letter_html},
    {0},
};
