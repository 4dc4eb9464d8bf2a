/* One line, or several joined, read as a move and judged. */
#pragma once

#include "engine/game.h"

typedef enum {
    ATTEMPT_BLANK,
    ATTEMPT_ASIDE, /* chat or a quotation: never part of a move */
    ATTEMPT_PROSE,
    ATTEMPT_UNREADABLE,
    ATTEMPT_ILLEGAL,
    ATTEMPT_LEGAL,
} Outcome;

typedef struct {
    Outcome outcome;
    char *text;    /* without courtesies; NULL for a blank line or an aside */
    Move move;     /* if it is legal or illegal */
    GError *error; /* if it is prose, unreadable or illegal */
} Attempt;

Attempt *attempt_read(const GameKind *kind, const View *view, const char *line);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

/* Whether the line is chat or a quotation. */
bool attempt_is_aside(const char *line);

/* The parts of a line on either side of each "or". Free them with g_strfreev. */
GStrv attempt_alternatives(const Attempt *attempt);
