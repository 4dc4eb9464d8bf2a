/* The time zones that a member picks from. */
#include <string.h>

#include "daemon/query/account.h"

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* zone.tab has a line for each country, where zone1970.tab would make Amsterdam Brussels. */
static GPtrArray *zone_names(const char *own)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *table = NULL;
    g_file_get_contents("/usr/share/zoneinfo/zone.tab", &table, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(table ? table : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 4);
        if (**line != '#' && g_strv_length(fields) >= 3)
            g_ptr_array_add(names, g_strdup(fields[2]));
    }
    g_ptr_array_add(names, g_strdup("UTC"));
    if (own && !g_ptr_array_find_with_equal_func(names, own, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(own));
    g_ptr_array_sort(names, by_name);
    return names;
}

json_t *query_zones(const char *own)
{
    g_autoptr(GPtrArray) names = zone_names(own);
    json_t *regions = json_array(), *last = NULL;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i], *slash = strchr(name, '/');
        g_autofree char *region = g_strndup(name, strcspn(name, "/"));
        g_autofree char *label = g_strdelimit(g_strdup(slash ? slash + 1 : name), "_", ' ');
        if (g_strcmp0(field_text(last, "region"), region) != 0) {
            last = json_pack("{s:s, s:[]}", "region", region, "zones");
            json_array_append_new(regions, last);
        }
        json_array_append_new(json_object_get(last, "zones"),
                              json_pack("{s:s, s:s}", "name", name, "label", label));
    }
    return regions;
}
