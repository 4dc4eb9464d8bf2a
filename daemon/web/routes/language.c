/* A visitor's choice of language, which their browser remembers. */
#include "daemon/web/gate.h"
#include "daemon/web/respond.h"

static bool choose(Request *request, GError **error)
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

const Route routes_language[] = {
    {"POST", "/language", FOR_ANYONE, choose},
    {NULL},
};
