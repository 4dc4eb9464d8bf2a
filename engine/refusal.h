/* A refusal is a GError that holds a phrase. Its message is the phrase's code. */
#pragma once

#include "engine/phrase.h"

#define REFUSAL (refusal_quark())
GQuark refusal_quark(void);

typedef enum {
    REFUSED_UNREADABLE,
    REFUSED_NOT_SIGNED_IN,
    REFUSED_FORBIDDEN,
    REFUSED_NOT_FOUND,
    REFUSED_TOO_LATE, /* the turn has passed, or the question was already answered */
    REFUSED_TOO_LARGE,
    REFUSED_BY_RULES,
    REFUSED_TOO_OFTEN,
    REFUSED_CANNOT_STORE, /* the only one that means "try again later, unchanged" */
} RefusalKind;

/* Sets `error` to phrase(code, holes, ...) and returns false. */
bool refuse(GError **error, RefusalKind kind, const char *code, const char *holes, ...);

/* The refusal's phrase, which may be added to, or NULL for another kind of error. */
json_t *refusal_phrase(const GError *error);

bool refusal_is(const GError *error, const char *code);
