/* Mail that a server or provider posts to us. */
#include "daemon/mail/inbox.h"
#include "daemon/web/respond.h"

static bool take_raw(Request *request, GError **error)
{
    g_autoptr(Incoming) incoming =
        incoming_read(body_file(request->body), INCOMING_RAW, NULL, error);
    const char *outcome = NULL;
    return incoming && inbox_take(request->club, incoming, &outcome, error) &&
           respond_json(request, 200, json_pack("{s:s}", "outcome", outcome));
}

const Route routes_inbound[] = {
    {"POST", "/inbound/raw", FOR_WEBHOOKS, take_raw, .body_limit = INCOMING_MAX_MESSAGE},
    {NULL},
};
