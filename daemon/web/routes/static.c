/* The style sheet, the script and the icon. */
#include "daemon/web/respond.h"
#include "daemon/web/static_files.h"

static bool show_file(Request *request, GError **error)
{
    const char *type = NULL;
    GBytes *bytes = static_file(request->values[0], &type);
    if (!respond_bytes(request, type, bytes))
        return refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    bool current = g_strcmp0(request_query(request, "v"), static_files_version()) == 0;
    respond_header(request, "Cache-Control", current ? "max-age=31536000, immutable" : "no-cache");
    return true;
}

const Route routes_static[] = {
    {"GET", "/static/*", FOR_ANYONE, show_file},
    {NULL},
};
