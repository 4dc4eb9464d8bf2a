/* A template as a tree. docs/templates.md has the syntax. */
#pragma once

#include "daemon/base/sentence.h"
#include "daemon/view/tokens.h"

typedef enum {
    NODE_ROOT,
    NODE_TEXT,     /* text */
    NODE_LINE_END, /* see TOKEN_LINE_END */
    NODE_VALUE,    /* name, manner */
    NODE_RAW,      /* name */
    NODE_ISO,      /* name */
    NODE_URL,      /* name */
    NODE_SENTENCE, /* wording, and for a plural the name of its count */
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
    const Sentence *wording[LANGUAGES][2]; /* for one, for many; a catalogue's or else `source` */
    Sentence *source[2];
    _Atomic(const struct Node *) partial; /* at the path `text`, once it was found */
} Node;

/* Returns the root. An error's message gives the line and the cause. */
Node *syntax_parse(const char *source, GError **error);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)
