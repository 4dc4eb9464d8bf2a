/* Signing in by a mailed link, and out. */
#include "daemon/club/sign_in.h"
#include "daemon/query/sign_in.h"
#include "daemon/web/respond.h"

enum { LONGEST_LABEL = 200 };

static bool show_form(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/sign-in.html",
                        json_pack("{s:s}", "next", own_path(request_query(request, "next"))));
}

/* The answer is the same whether or not the address is a member's. */
static bool mail_link(Request *request, GError **error)
{
    g_autofree char *email = input_line(request_field(request, "email"));
    const char *next = own_path(request_field(request, "next"));
    json_auto_t *data = json_pack("{s:s, s:s}", "email", email, "next", next);
    g_autoptr(GError) refusal = NULL;
    if (!input_is_address(email)) {
        refuse(&refusal, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", email);
        return respond_refused_page(request, refusal, "pages/sign-in.html", json_incref(data));
    }
    WriteTx tx = request_write(request);
    club_mail_sign_in(&tx, email, next);
    return write_end(&tx, true, error) &&
           respond_page(request, 200, "pages/sign-in-sent.html", json_incref(data));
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
        db_member(tx->db, query_credential(tx, CREDENTIAL_LINK, request->values[0]));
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

static bool use_link(Request *request, GError **error)
{
    const char *agent = request_header(request, "User-Agent");
    g_autofree char *cut = g_strndup(agent ? agent : "", LONGEST_LABEL);
    g_autofree char *label = input_line(cut);
    WriteTx tx = request_write(request);
    g_autofree char *session = club_sign_in(&tx, request->values[0], label, error);
    if (!write_end(&tx, session != NULL, error))
        return refusal_is(*error, "club.link_spent") && show_spent(request, *error);
    respond_redirect(request, "%s", own_path(request_field(request, "next")));
    respond_session(request, session);
    return true;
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

const Route routes_sign_in[] = {
    {"GET", "/sign-in", FOR_ANYONE, show_form},     {"POST", "/sign-in", FOR_ANYONE, mail_link},
    {"GET", "/sign-in/*", FOR_ANYONE, show_button}, {"POST", "/sign-in/*", FOR_ANYONE, use_link},
    {"POST", "/sign-out", FOR_MEMBERS, sign_out},   {NULL},
};
