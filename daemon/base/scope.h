/* What names mean at one place in a template or a sentence: a stack of values, innermost first. */
#pragma once

#include "engine/phrase.h"

typedef struct Scope {
    const struct Scope *outer;
    const json_t *value;
    const char *alias;    /* if set, `value` goes by this name, and its members are not seen */
    const json_t *number; /* in a list: the place of `value`, from 1... */
    bool last;            /* ...and whether it ends the list */
    bool being_said;      /* `value` is a phrase whose holes are being filled */
} Scope;

/* A name cut at its dots; "." has no parts. Free it with g_strfreev. */
typedef char **Name;

/* NULL if the text is no name. */
Name name_parse(const char *text, size_t length);

/* NULL if nothing has this name. */
const json_t *scope_find(const Scope *scope, Name name);
