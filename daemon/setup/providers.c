#include "daemon/setup/providers.h"

#include "daemon/base/embedded.h"

static json_t *find(const char *list, gboolean (*matches)(const char *, const char *),
                    const char *name)
{
    g_autoptr(GBytes) file = embedded_file("setup/providers.json");
    json_auto_t *table = json_loadb(g_bytes_get_data(file, NULL), g_bytes_get_size(file), 0, NULL);
    EACH_ITEM(row, table)
        EACH_ITEM(entry, json_object_get(row, list))
            if (matches(json_string_value(entry), name))
                return json_incref(row);
    return NULL;
}

static gboolean holds_host(const char *domain, const char *host)
{
    g_autofree char *ending = g_strconcat(".", domain, NULL);
    return g_str_equal(host, domain) || g_str_has_suffix(host, ending);
}

json_t *provider_of_domain(const char *domain)
{
    return find("domains", g_pattern_match_simple, domain);
}

json_t *provider_of_server(const char *host)
{
    return find("servers", holds_host, host);
}
