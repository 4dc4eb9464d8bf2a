#include "daemon/web/static_files.h"

#include "daemon/base/embedded.h"

GBytes *static_file(const char *name, const char **type)
{
    static const char *const TYPES[][2] = {{".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".json", "application/json"}};
    g_autofree char *path = g_strconcat("static/", name, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (g_str_has_suffix(name, TYPES[i][0])) {
            *type = TYPES[i][1];
            return embedded_file(path);
        }
    }
    return NULL;
}

const char *static_files_version(void)
{
    static char *version;
    if (g_once_init_enter(&version)) {
        g_autoptr(GPtrArray) names = embedded_names();
        guint sum = 0;
        for (guint i = 0; i < names->len; i++) {
            const char *name = names->pdata[i];
            g_autoptr(GBytes) bytes =
                g_str_has_prefix(name, "static/") ? embedded_file(name) : NULL;
            sum += bytes ? g_bytes_hash(bytes) : 0;
        }
        g_once_init_leave(&version, g_strdup_printf("%x", sum));
    }
    return version;
}
