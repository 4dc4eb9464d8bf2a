#include "daemon/base/embedded.h"

#include <gio/gio.h>

/* In generated/templates.c. */
GResource *templates_get_resource(void);
void templates_register_resource(void);

static GResource *resource(void)
{
    static GResource *registered;
    if (g_once_init_enter(&registered)) {
        templates_register_resource();
        g_once_init_leave(&registered, templates_get_resource());
    }
    return registered;
}

GBytes *embedded_file(const char *name)
{
    g_autofree char *path = g_strconcat("/", name, NULL);
    return g_resource_lookup_data(resource(), path, 0, NULL);
}

static void add_names(GPtrArray *names, const char *folder)
{
    g_auto(GStrv) children = g_resource_enumerate_children(resource(), folder, 0, NULL);
    for (char **child = children; child && *child; child++) {
        g_autofree char *path = g_strconcat(folder, *child, NULL);
        if (g_str_has_suffix(path, "/"))
            add_names(names, path);
        else
            g_ptr_array_add(names, g_strdup(path + 1));
    }
}

GPtrArray *embedded_names(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    add_names(names, "/");
    return names;
}
