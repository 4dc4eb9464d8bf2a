/* The API's description, for programs that make clients. */
#include "daemon/view/template.h"
#include "daemon/web/respond.h"

static bool show(Request *request, GError **error)
{
    return respond_bytes(request, "application/json", template_file("schema/openapi.json"));
}

const Route routes_openapi[] = {
    {"GET", "/api/openapi.json", FOR_ANYONE, show},
    {NULL},
};
