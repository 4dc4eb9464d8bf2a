/* What a person's text means as a move: a taught form, or else the legal moves that fit its words.
 */
#pragma once

#include "engine/typed/fits.h"
#include "engine/typed/whole.h"

typedef enum {
    READING_NONE,   /* `reason` says why; "typed.no_move" if nothing in the text is about a move */
    READING_TAUGHT, /* one move in a taught form. It is certain if `remarks.unplaced` is NULL */
    READING_ONE,    /* one move fits. It is never played without asking */
    READING_FEW,    /* from 2 to MOST_FITS moves fit, likeliest first */
} ReadingKind;

typedef struct {
    ReadingKind kind;
    int count;
    Move moves[MOST_FITS]; /* all legal and all different */
    GError *reason;        /* for READING_NONE only */
    Remarks remarks;       /* of any kind of reading */
} Reading;

/* `names` holds the players' names, or is "". `kind` and `view` are NULL where there is no game.
 * Clear the result with reading_clear. */
Reading reading_of(const GameKind *kind, const View *view, const char *text, const char *names);

void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)
