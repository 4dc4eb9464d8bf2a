/* The style sheets, the scripts and the icon. */
#include "daemon/web/respond.h"
#include "daemon/web/static_files.h"

static bool respond_file(Request *request, const char *version, const char *name, GError **error)
{
    const char *type = NULL;
    GBytes *bytes = static_file(name, &type);
    if (!respond_bytes(request, type, bytes))
        return refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    bool current = g_strcmp0(version, static_files_version()) == 0;
    respond_header(request, "Cache-Control", current ? "max-age=31536000, immutable" : "no-cache");
    return true;
}

static bool show_file(Request *request, GError **error)
{
    return respond_file(request, request_query(request, "v"), request->values[0], error);
}

/* With the version in the path, the modules that a script imports have it too. */
static bool show_versioned_file(Request *request, GError **error)
{
    return respond_file(request, request->values[0], request->values[1], error);
}

const Route routes_static[] = {
    {GET, "/static/*", NULL, FOR_ANYONE, .handler = show_file},
    {GET, "/static/*/*", NULL, FOR_ANYONE, .handler = show_versioned_file},
    {0},
};
