#include "daemon/view/template.h"

#include "daemon/base/embedded.h"
#include "daemon/view/render.h"

enum { USUAL_SIZE = 64 * 1024 - 1 };

/* Where the tree of the file `name` is kept once it is parsed, or NULL if there is no such file.
 * The table never changes after it is made, so that threads need no lock. */
static Node **slot_for(const char *name)
{
    static GHashTable *slots;
    if (g_once_init_enter(&slots)) {
        GHashTable *made = g_hash_table_new(g_str_hash, g_str_equal);
        g_autoptr(GPtrArray) names = embedded_names();
        for (guint i = 0; i < names->len; i++)
            g_hash_table_insert(made, g_strdup(names->pdata[i]), g_new0(Node *, 1));
        g_once_init_leave(&slots, made);
    }
    return g_hash_table_lookup(slots, name);
}

/* A broken template is our bug, but one page is no reason to stop the club. */
static Node *parse_file(const char *name)
{
    g_autoptr(GBytes) file = embedded_file(name); /* a resource ends with a NUL */
    g_autoptr(GError) error = NULL;
    Node *root = syntax_parse(g_bytes_get_size(file) ? g_bytes_get_data(file, NULL) : "", &error);
    if (root)
        return root;
    g_critical("templates/%s, %s", name, error->message);
    return syntax_parse("", NULL);
}

static const Node *find_template(const char *name)
{
    Node **slot = slot_for(name);
    if (!slot) {
        g_critical("templates/%s doesn't exist", name);
        return NULL;
    }
    if (g_once_init_enter(slot))
        g_once_init_leave(slot, parse_file(name));
    return *slot;
}

GString *template_render(const char *name, const json_t *data, const Locale *locale)
{
    Formatter formatter = {g_string_sized_new(USUAL_SIZE), locale, !g_str_has_suffix(name, ".txt")};
    const Node *root = find_template(name);
    if (root && !render_template(root, data, &formatter, find_template))
        g_critical("templates/%s includes partials without end", name);
    return formatter.out;
}

bool template_exists(const char *name)
{
    return slot_for(name);
}

GBytes *template_file(const char *name)
{
    return template_exists(name) ? embedded_file(name) : NULL;
}
