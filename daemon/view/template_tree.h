/* Parsing a template to a tree, and filling it in. docs/developers/templates.md has the syntax. */
#pragma once

#include "daemon/base/formatter.h"

#include "daemon/base/catalogue.h"

#define TEMPLATE_ERROR (template_error_quark())
GQuark template_error_quark(void);

typedef enum {
    NODE_ROOT,
    NODE_TEXT,     /* text */
    NODE_LINE_END, /* a line break, if something was written on its line */
    NODE_VALUE,    /* name, flags */
    NODE_RAW,      /* name */
    NODE_ISO,      /* name */
    NODE_URL,      /* name */
    NODE_SENTENCE, /* translation, source, and for a plural the name of its count */
    NODE_SECTION,  /* name */
    NODE_IF,       /* name, inverted */
    NODE_IS,       /* name, inverted, and text or else other */
    NODE_PARTIAL,  /* text (a path) or else name; a parent is a partial with blocks as children */
    NODE_BLOCK,    /* text (its name) */
} NodeKind;

typedef struct Node {
    NodeKind kind;
    struct Node *children, *next;
    GString *text;
    Name name, other;
    FormatFlags flags;
    bool inverted;
    const Wording *translation[MOST_LANGUAGES]; /* or NULL, and then `source` is used */
    Wording source;
} Node;

/* Returns the root. An error's message gives the line and the cause. */
Node *template_parse(const char *source, GError **error);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

/* Gives the partial or parent at `path`, or NULL. What it gives must outlive the template. */
typedef const Node *(*FindTemplate)(const char *path);

/* False if partials went too deep, as when one includes itself; the output then stops there. */
bool template_render_tree(const Node *root, const json_t *data, const Formatter *formatter,
                          FindTemplate find);
