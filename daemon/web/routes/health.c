/* For monitors. */
#include "daemon/web/respond.h"

static bool show_health(Request *request, GError **error)
{
    Act act = request_act(request);
    return act_end(&act, true, error) &&
           respond_json(request, 200, json_pack("{s:s}", "status", "ok"));
}

const Route routes_health[] = {
    {"GET", "/health", FOR_ANYONE, show_health},
    {NULL},
};
