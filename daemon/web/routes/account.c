/* A member's own settings. */
#include "daemon/club/members.h"
#include "daemon/web/respond.h"

static json_t *account(const Member *member)
{
    return json_pack("{s:{s:s, s:s, s:s?, s:b}}", "account", "email", member->email, "language",
                     member->language, "timezone", member->timezone, "receipts", member->receipts);
}

static bool show_account(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/account.html", account(request->member));
}

static bool save_account(Request *request, GError **error)
{
    Member wanted = *request->member;
    const char *zone = request_field(request, "timezone");
    wanted.language = (char *)request_field(request, "language");
    wanted.timezone = *zone ? (char *)zone : NULL;
    wanted.receipts = *request_field(request, "receipts");
    Act act = request_act(request);
    if (act_end(&act,
                club_member_prefer(&act, wanted.language, wanted.timezone, wanted.receipts, error),
                error))
        return respond_redirect(request, "/account?done=saved");
    return respond_refused_page(request, *error, "pages/account.html", account(&wanted));
}

const Route routes_account[] = {
    {"GET", "/account", FOR_MEMBERS, show_account},
    {"POST", "/account", FOR_MEMBERS, save_account},
    {NULL},
};
