#include "daemon/web/paging.h"

static void take(Request *request, json_t *filters, const char *name)
{
    const char *value = request_query(request, name);
    if (value && *value)
        json_object_set_new(filters, name, json_string(value));
}

json_t *request_filters(Request *request, const char *const *names)
{
    json_t *filters = json_object();
    for (; *names; names++)
        take(request, filters, *names);
    take(request, filters, "before");
    return filters;
}

json_t *request_next_page(const Request *request, const json_t *filters, const char *before)
{
    if (!before)
        return json_null();
    g_autoptr(GString) url = g_string_new(NULL);
    g_string_printf(url, "%s?before=%s", request->path, before);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)filters, name, value) {
        if (g_str_equal(name, "before"))
            continue;
        g_string_append_printf(url, "&%s=", name);
        g_string_append_uri_escaped(url, json_string_value(value), NULL, false);
    }
    return json_string(url->str);
}
