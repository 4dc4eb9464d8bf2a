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

const char *route_method(const Route *route)
{
    return route->method == GET ? "GET" : "POST";
}

bool path_is_for_programs(const char *path)
{
    return g_str_has_prefix(path, "/api/") || g_str_has_prefix(path, "/inbound/");
}

static const char *allowed_with(const char *allowed, Method method)
{
    const char *own = method == GET ? "GET, HEAD" : "POST";
    return !allowed || g_str_equal(allowed, own) ? own : "GET, HEAD, POST";
}

static const Route *find_in(const Route *table, const char *method, const char *path, GStrv *values,
                            const char **allowed)
{
    bool for_programs = path_is_for_programs(path);
    for (const Route *route = table; route->method; route++) {
        const char *pattern = for_programs ? route->api : route->path;
        if (!pattern || !matches(pattern, path, NULL))
            continue;
        *allowed = allowed_with(*allowed, route->method);
        if (!g_str_equal(route_method(route), method))
            continue;
        g_autoptr(GStrvBuilder) taken = g_strv_builder_new();
        matches(pattern, path, taken);
        *values = g_strv_builder_end(taken);
        return route;
    }
    return NULL;
}

const Route *route_find(const Route *more, const char *method, const char *path, GStrv *values,
                        const char **allowed)
{
    if (g_str_equal(method, "HEAD"))
        method = "GET";
    const Route *route = NULL;
    for (const Route *const *table = ROUTE_TABLES; *table && !route; table++)
        route = find_in(*table, method, path, values, allowed);
    return route || !more ? route : find_in(more, method, path, values, allowed);
}
