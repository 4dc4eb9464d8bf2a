/* Building a move by tapping. Every tap that is offered lies on the way to a legal move.
 *
 * A draft is a piece ("Y3"), then what was tapped next ("Y3 1,2", "Y3 1,2 N", "Y3 Y5", "Y3 swap"),
 * and in the end the move's canonical text. */
#pragma once

#include "engine/kwantum/rules.h"

typedef enum {
    TAP_PIECE,   /* `pieces` is the one to begin with */
    TAP_SQUARE,  /* where the piece goes */
    TAP_PARTNER, /* any of `pieces`, to swap or spin with */
    TAP_FACING,
    TAP_SPIN,
    TAP_KIND, /* a button that asks for a partner next */
    TAP_MOVE, /* a button for the whole move */
} TapKind;

typedef struct {
    TapKind kind;
    Action action; /* one of the moves that it leads to */
    Pieces pieces;
    Square square;
    char draft[48];
} Tap;

typedef struct {
    Pieces openers; /* the pieces that a move can begin with; the draft is then the piece's code */
    Tap last;       /* what made this draft, if `piece` is set */
    int piece;      /* the one that was tapped first, or NO_PIECE */
    bool complete;  /* `last.action` is the move */
    GArray *taps;   /* what may come next; once complete, the other facings or spins */
} Draft;

/* With NULL for `text`, or a viewer who is not on turn, nothing can be tapped. */
void kwantum_read_draft(const KwantumView *view, const char *text, Draft *draft);
void kwantum_clear_draft(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, kwantum_clear_draft)

json_t *kwantum_label_tap(const Tap *tap);

json_t *kwantum_guide(const View *view, const char *text);

static inline const Tap *draft_tap(const Draft *draft, guint index)
{
    return &g_array_index(draft->taps, Tap, index);
}
