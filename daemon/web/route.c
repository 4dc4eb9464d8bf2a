#include "daemon/web/route.h"

#include <string.h>

#define LISTED(name) extern const Route routes_##name[];
#include "routes.inc"
#undef LISTED

const Route *const ROUTE_TABLES[] = {
#define LISTED(name) routes_##name,
#include "routes.inc"
    NULL,
};

enum { LONGEST_NUMBER = 18 };

/* With `values`, collects what the pattern's holes take. */
static bool matches(const char *pattern, const char *path, GStrvBuilder *values)
{
    for (; *pattern; pattern++) {
        if (*pattern != '#' && *pattern != '*') {
            if (*pattern != *path++)
                return false;
            continue;
        }
        size_t length = *pattern == '#' ? strspn(path, "0123456789") : strcspn(path, "/");
        if (!length || (*pattern == '#' && length > LONGEST_NUMBER))
            return false;
        if (values) {
            g_autofree char *value = g_uri_unescape_segment(path, path + length, NULL);
            g_strv_builder_add(values, value && g_utf8_validate(value, -1, NULL) ? value : "");
        }
        path += length;
    }
    return !*path;
}

static const char *allowed_with(const char *allowed, const char *method)
{
    const char *own = g_str_equal(method, "GET") ? "GET, HEAD" : method;
    return !allowed || g_str_equal(allowed, own) ? own : "GET, HEAD, POST";
}

const Route *route_find(const char *method, const char *path, GStrv *values, const char **allowed)
{
    if (g_str_equal(method, "HEAD"))
        method = "GET";
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->method; route++) {
            if (!matches(route->path, path, NULL))
                continue;
            *allowed = allowed_with(*allowed, route->method);
            if (!g_str_equal(route->method, method))
                continue;
            g_autoptr(GStrvBuilder) taken = g_strv_builder_new();
            matches(route->path, path, taken);
            *values = g_strv_builder_end(taken);
            return route;
        }
    }
    return NULL;
}
