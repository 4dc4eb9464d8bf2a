#include "daemon/view/template.h"

#include "daemon/base/dates.h"
#include "daemon/base/embedded.h"
#include "daemon/view/template_tree.h"

enum { DEEPEST_RENDERING = 100 };

typedef struct {
    const Formatter *formatter;
    FindTemplate find;
    int depth;
    bool too_deep;
} Renderer;

/* The parent tags that led here, whose blocks replace those of the same name. */
typedef struct Overrides {
    const struct Overrides *outer;
    const Node *blocks;
    const Node *inside; /* the one of `blocks` that is being rendered */
} Overrides;

static void render_nodes(Renderer *renderer, const Node *node, const Scope *scope,
                         const Overrides *overrides);

static bool is_truthy(const json_t *value)
{
    if (json_is_string(value))
        return json_string_length(value);
    if (json_is_array(value))
        return json_array_size(value);
    if (json_is_number(value))
        return json_number_value(value) != 0;
    return json_is_object(value) || json_is_true(value);
}

static char *comparable(const json_t *value)
{
    return json_is_integer(value) ? json_dumps(value, JSON_ENCODE_ANY)
                                  : g_strdup(json_string_value(value));
}

static bool holds(const Node *node, const Scope *scope)
{
    const json_t *value = scope_find(scope, node->name);
    if (node->kind == NODE_IF)
        return is_truthy(value);
    g_autofree char *left = comparable(value);
    g_autofree char *right =
        node->text ? g_strdup(node->text->str) : comparable(scope_find(scope, node->other));
    return left && right && g_str_equal(left, right);
}

static void render_section(Renderer *renderer, const Node *node, const Scope *scope,
                           const Overrides *overrides)
{
    const json_t *value = scope_find(scope, node->name);
    if (!is_truthy(value))
        return;
    if (!json_is_array(value)) {
        render_nodes(renderer, node->children, &(Scope){scope, value}, overrides);
        return;
    }
    json_auto_t *number = json_integer(0);
    for (size_t i = 0, size = json_array_size(value); i < size; i++) {
        json_integer_set(number, (json_int_t)i + 1);
        Scope item = {scope, json_array_get(value, i), .number = number, .last = i + 1 == size};
        render_nodes(renderer, node->children, &item, overrides);
    }
}

static void render_sentence(const Formatter *formatter, const Node *node, const Scope *scope)
{
    const Wording *translation = node->translation[formatter->locale->language];
    const Wording *wording = translation ? translation : &node->source;
    if (!node->name) {
        format_markup(formatter, scope, wording->forms[0]);
        return;
    }
    const json_t *count = scope_find(scope, node->name);
    json_auto_t *size =
        json_is_array(count) ? json_integer((json_int_t)json_array_size(count)) : NULL;
    Scope counted = {scope, size ? size : count, .alias = "count"};
    format_markup(formatter, &counted, wording_form(wording, count));
}

static void render_value(const Formatter *formatter, const Node *node, const Scope *scope)
{
    const json_t *value = scope_find(scope, node->name);
    gint64 seconds = 0;
    if (node->kind == NODE_VALUE) {
        format_value(formatter, scope, value, node->flags);
    } else if (node->kind == NODE_RAW) {
        format_value(&(Formatter){formatter->out, formatter->locale}, scope, value, 0);
    } else if (node->kind == NODE_URL) {
        g_autoptr(GString) plain = g_string_new(NULL);
        format_value(&(Formatter){plain, formatter->locale}, scope, value, 0);
        g_string_append_uri_escaped(formatter->out, plain->str, NULL, false);
    } else if (format_read_time(value, &seconds)) {
        dates_add_iso(formatter->out, seconds);
    }
}

static const Node *find_partial(const Renderer *renderer, const Node *node, const Scope *scope)
{
    const char *path =
        node->text ? node->text->str : json_string_value(scope_find(scope, node->name));
    return path ? renderer->find(path) : NULL;
}

static void render_partial(Renderer *renderer, const Node *node, const Scope *scope,
                           const Overrides *overrides)
{
    const Node *root = find_partial(renderer, node, scope);
    if (!root)
        return;
    /* A parent used within a block is a part of the page, and not filled by the page's blocks. */
    Overrides with_own = {overrides && overrides->inside ? overrides->outer : overrides,
                          node->children};
    render_nodes(renderer, root->children, scope, node->children ? &with_own : overrides);
}

/* Of several blocks with one name, that of the template furthest from the parent is used. */
static void render_block(Renderer *renderer, const Node *node, const Scope *scope,
                         const Overrides *overrides)
{
    Overrides chosen = {0};
    for (const Overrides *each = overrides; each; each = each->outer)
        for (const Node *block = each->blocks; block; block = block->next)
            if (block->kind == NODE_BLOCK && block != each->inside &&
                g_string_equal(block->text, node->text))
                chosen = (Overrides){each->outer, each->blocks, block};
    if (chosen.inside)
        render_nodes(renderer, chosen.inside->children, scope, &chosen);
    else
        render_nodes(renderer, node->children, scope, overrides);
}

static void render_node(Renderer *renderer, const Node *node, const Scope *scope,
                        const Overrides *overrides)
{
    GString *out = renderer->formatter->out;
    switch (node->kind) {
    case NODE_TEXT:
        g_string_append_len(out, node->text->str, node->text->len);
        break;
    case NODE_LINE_END:
        if (out->len && out->str[out->len - 1] != '\n')
            g_string_append(out, "\n");
        break;
    case NODE_SENTENCE:
        render_sentence(renderer->formatter, node, scope);
        break;
    case NODE_SECTION:
        render_section(renderer, node, scope, overrides);
        break;
    case NODE_IF:
    case NODE_IS:
        if (holds(node, scope) != node->inverted)
            render_nodes(renderer, node->children, scope, overrides);
        break;
    case NODE_PARTIAL:
        render_partial(renderer, node, scope, overrides);
        break;
    case NODE_BLOCK:
        render_block(renderer, node, scope, overrides);
        break;
    default:
        render_value(renderer->formatter, node, scope);
    }
}

static void render_nodes(Renderer *renderer, const Node *node, const Scope *scope,
                         const Overrides *overrides)
{
    if (++renderer->depth > DEEPEST_RENDERING)
        renderer->too_deep = true;
    for (; node && !renderer->too_deep; node = node->next)
        render_node(renderer, node, scope, overrides);
    renderer->depth--;
}

bool template_render_tree(const Node *root, const json_t *data, const Formatter *formatter,
                          FindTemplate find)
{
    Renderer renderer = {formatter, find};
    render_nodes(&renderer, root->children, &(Scope){.value = data}, NULL);
    return !renderer.too_deep;
}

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
    Node *root = template_parse(g_bytes_get_size(file) ? g_bytes_get_data(file, NULL) : "", &error);
    if (root)
        return root;
    g_critical("templates/%s, %s", name, error->message);
    return template_parse("", NULL);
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
    Formatter formatter = {g_string_new(NULL), locale, !g_str_has_suffix(name, ".txt")};
    const Node *root = find_template(name);
    if (root && !template_render_tree(root, data, &formatter, find_template))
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
