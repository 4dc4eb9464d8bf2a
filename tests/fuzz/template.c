/* A template, which is parsed and filled in. */
#include "daemon/view/template_tree.h"
#include "tests/fuzz/fuzz.h"

/* U+E000 marks what a person wrote, so that it can be told from the template's own markup. */
static const char DATA[] =
    "{\"name\": \"<\\ue000>\", \"count\": 2, \"yes\": true, \"none\": null, \"half\": 0.5,"
    " \"at\": 1800000000, \"list\": [{\"name\": \"ann\"}, \"<\\ue000>\"], \"game\": {\"id\": 1},"
    " \"phrase\": {\"say\": \"options.unknown\", \"name\": \"<\\ue000>\", \"choices\": [1, 2]}}";

static const Node *find_partial(const char *path)
{
    static Node *page;
    if (!page)
        page = template_parse("<h1>{{$title}}Club{{/title}}</h1>\n{{$body}}{{/body}}\n", NULL);
    return g_str_has_prefix(path, "parts/") ? page : NULL;
}

static void fuzz(GBytes *bytes, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Node) root = template_parse(text, &error);
    if (!accepted(root, &error))
        return;
    json_auto_t *data = json_loads(DATA, 0, NULL);
    g_assert_nonnull(data);
    g_autoptr(GString) out = g_string_new(NULL);
    template_render_tree(root, data, &(Formatter){out, &(Locale){LANGUAGES - 1}, true},
                         find_partial);
    assert_text(out->str);
    bool may_be_raw = strstr(text, "{{{") || strstr(text, "\uE000");
    g_assert_true(may_be_raw || !strstr(out->str, "\uE000>"));
}
