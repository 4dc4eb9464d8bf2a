/* A text in a person's own words, as a row of terms: what each word or set phrase stands for. */
#pragma once

#include <glib.h>

#include "engine/square.h"

/* Directions, as bits. */
enum { WAY_UP = 1, WAY_RIGHT = 2, WAY_DOWN = 4, WAY_LEFT = 8, ANY_WAY = 15 };

typedef enum {
    /* These three end a statement. */
    TERM_END,
    TERM_CORRECTION, /* what follows replaces what it can of the statement before */
    TERM_OR,
    TERM_PAUSE,   /* ends a clause: a comma, "and", a line's end. value: 1 if a sentence ends too */
    TERM_UNKNOWN, /* one word */
    TERM_FILLER,  /* left out of the row */

    /* The game gives these their values. */
    TERM_COLOUR,
    TERM_FORM,
    TERM_VERB,
    TERM_DETAIL,

    TERM_PLAY,    /* a verb that fits any move to a place */
    TERM_NUMBER,  /* value: 1 to 6 */
    TERM_ARTICLE, /* becomes the number 1 or a filler */
    TERM_ORDINAL, /* value: 1 to 6, or 0 for the last. Left out unless it counts pieces */
    TERM_PIECE,   /* "tile" */
    TERM_ALL,     /* value: 2 for "both", or else 0 */
    TERM_RANGE,   /* left out unless it stands between numbers */
    TERM_OWNER,   /* value: 1 for the writer, 0 for another */
    TERM_NOT,
    TERM_EXCEPT,
    TERM_INSTEAD_OF,
    TERM_KEEP,

    TERM_SQUARE,
    TERM_COLUMN, /* "column P": square.x */
    TERM_ROW,    /* "row 48": square.y */
    TERM_LINE,   /* "row" or "column" without a name. value: the ways that it can run */
    TERM_MIDDLE,
    TERM_FROM,

    /* These make up a Bearing. The value of the first four is a set of ways. */
    TERM_SIDE,
    TERM_BESIDE,
    TERM_BETWEEN,
    TERM_HEADING,
    TERM_GOING,
    TERM_OF,
    TERM_IT,
    TERM_THAT,
    TERM_THERE,
} TermKind;

typedef struct {
    TermKind kind;
    int value;
    Square square;
    bool plural;
    bool joined; /* no filler stands between it and the term before */
} Term;

/* What the entries of a list in templates/words/ stand for. */
typedef struct {
    const char *list;
    TermKind kind;
    int value;
} TermList;

/* An array of Term that starts and ends with a TERM_END, so the first term is at index 1. `lists`
 * are the game's own, and end with an entry without a list. Squares are read nearest to `near`. */
GArray *terms_read(const char *text, const TermList *lists, Square near);

static inline bool term_ends_statement(const Term *term)
{
    return term->kind <= TERM_OR;
}

static inline bool term_ends_clause(const Term *term)
{
    return term->kind <= TERM_PAUSE;
}

/* How many terms of a kind stand in the clause of this one. */
int terms_in_clause(const Term *term, TermKind kind);

/* A run of words about direction, such as "on the left of", "going down" or "eronder". */
typedef struct {
    int ways;            /* those that all its words allow, or else those of the last */
    int named;           /* each single way that it names, so two for a diagonal */
    bool is_heading;     /* "going left", not "on the left" */
    bool refers_back;    /* "under it" */
    bool takes_landmark; /* a piece or a square that follows is what it is measured from */
    bool between;
} Bearing;

/* Returns the term after the run, or `at` itself if none starts there. */
const Term *terms_read_bearing(const Term *at, Bearing *bearing);

/* One step in a single way or a diagonal. */
static inline Square way_step(Square from, int way, int steps)
{
    return (Square){from.x + steps * (!!(way & WAY_RIGHT) - !!(way & WAY_LEFT)),
                    from.y + steps * (!!(way & WAY_DOWN) - !!(way & WAY_UP))};
}

static inline int way_opposite(int ways)
{
    return (ways << 2 | ways >> 2) & ANY_WAY;
}

static inline bool way_is_single(int ways)
{
    return ways && !(ways & (ways - 1));
}

/* The ways in which `to` lies from `from`. */
static inline int way_between(Square from, Square to)
{
    return (to.y < from.y ? WAY_UP : 0) | (to.x > from.x ? WAY_RIGHT : 0) |
           (to.y > from.y ? WAY_DOWN : 0) | (to.x < from.x ? WAY_LEFT : 0);
}
