#include "daemon/view/render.h"

#include "daemon/base/dates.h"
#include "daemon/base/escape.h"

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

static const char *comparable(const json_t *value, char room[DIGITS_ROOM])
{
    return json_is_integer(value) ? digits_of(json_integer_value(value), room)
                                  : json_string_value(value);
}

static bool holds(const Node *node, const Scope *scope)
{
    const json_t *value = scope_find(scope, node->name);
    if (node->kind == NODE_IF)
        return is_truthy(value);
    char room[2][DIGITS_ROOM];
    const char *left = comparable(value, room[0]);
    const char *right =
        node->text ? node->text->str : comparable(scope_find(scope, node->other), room[1]);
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
    const Sentence *const *forms = node->wording[formatter->locale->language];
    if (!node->name) {
        format_markup(formatter, scope, forms[0]);
        return;
    }
    const json_t *count = scope_find(scope, node->name);
    json_auto_t *size =
        json_is_array(count) ? json_integer((json_int_t)json_array_size(count)) : NULL;
    Scope counted = {scope, size ? size : count, .alias = "count"};
    format_markup(formatter, &counted, forms[format_is_plural(count)]);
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
        text_add_url(formatter->out, plain->str);
    } else if (format_read_time(value, &seconds)) {
        dates_add_iso(formatter->out, seconds);
    }
}

static const Node *find_partial(const Renderer *renderer, const Node *node, const Scope *scope)
{
    if (!node->text) {
        const char *path = json_string_value(scope_find(scope, node->name));
        return path ? renderer->find(path) : NULL;
    }
    if (!node->partial)
        ((Node *)node)->partial = renderer->find(node->text->str);
    return node->partial;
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

/* The template furthest from the parent has the last word. */
static void render_block(Renderer *renderer, const Node *node, const Scope *scope,
                         const Overrides *overrides)
{
    Overrides chosen = {0};
    for (const Overrides *heir = overrides; heir; heir = heir->outer)
        for (const Node *block = heir->blocks; block; block = block->next)
            if (block->kind == NODE_BLOCK && block != heir->inside &&
                g_string_equal(block->text, node->text))
                chosen = (Overrides){heir->outer, heir->blocks, block};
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
        text_add_part(out, node->text->str, node->text->len);
        break;
    case NODE_LINE_END:
        if (out->len && out->str[out->len - 1] != '\n')
            text_add(out, "\n");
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

bool render_template(const Node *root, const json_t *data, const Formatter *formatter,
                     FindTemplate find)
{
    Renderer renderer = {formatter, find};
    render_nodes(&renderer, root->children, &(Scope){.value = data}, NULL);
    return !renderer.too_deep;
}
