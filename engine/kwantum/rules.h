/* The game itself, without words or pictures: all that a bot needs. Nothing here allocates.
 *
 *     Position position;
 *     kwantum_position(&game, &position);
 *     kwantum_each_action(&position, visit, data);
 *     kwantum_play(&position, &action, &next, NULL);
 */
#pragma once

#include <string.h>

#include "engine/game.h"
#include "engine/kwantum/effects.h"
#include "engine/kwantum/table.h"
#include "engine/refusal.h"

typedef enum {
    ACTION_LAY,
    ACTION_TURN,
    ACTION_STEP,
    ACTION_SWAP,
    ACTION_SPIN,
    ACTION_MIRROR,
    ACTION_PUT,
    ACTION_KINDS,
} ActionKind;

typedef enum { SPIN_UNSAID, SPIN_WHITE, SPIN_BLACK } Spin;

/* What a Move holds. Members that its kind doesn't use are zero. */
typedef struct {
    uint8_t kind, piece;
    uint8_t other;   /* swap, spin */
    uint8_t heading; /* step */
    uint16_t facing; /* lay, put */
    uint16_t spin;   /* a lay in domino */
    Square square;   /* lay, put */
} Action;

/* What would undo the last move. All zero bans nothing. */
typedef struct {
    Pieces stepped, swapped[2], flipped;
    uint16_t heading; /* of the step back */
} Ban;

typedef enum {
    ENDING_NONE,
    ENDING_ALL_LAID,
    ENDING_NO_MOVES,
    ENDING_LAST_PUT,
    ENDING_QUIET,
    ENDING_AGREED,
    ENDING_LEFT,
} Ending;

/* The State. What follows from here depends only on rules, table, ban, quiet and on_turn. */
typedef struct {
    Rules rules;
    Table table;
    Ban ban;
    uint8_t on_turn; /* 0 at the end */
    bool finishing;
    uint16_t ending, leaver;
    int moves, quiet;
} Kwantum;

/* The View: nothing is secret. */
typedef struct {
    Kwantum game;
    int seat;
} KwantumView;

/* A position as one seat finds it, worked out once for all its moves. It borrows `game`. */
typedef struct {
    const Kwantum *game;
    int seat;
    Ban ban;
    Ties ties;
    Pieces block[PIECES];
    Pieces own;     /* the lying pieces that the seat moves, by set or by spin */
    Pieces leaders; /* the first piece of each of its units */
} Position;

/* For the seat on turn. After the end it has no moves. */
void kwantum_position(const Kwantum *game, Position *position);

/* False stops the walk. */
typedef bool (*ActionVisitor)(const Action *action, void *data);

/* Every legal move once. False if the visitor stopped it. */
bool kwantum_each_action(const Position *position, ActionVisitor visit, void *data);

/* Allows exactly what kwantum_each_action lists. The game must not be over. */
Legality kwantum_judge(const Position *position, const Action *action);

/* Makes a legal move on `table`, a copy of the game's, without effects. Returns the pieces that it
 * lays, moves or flips. */
Pieces kwantum_make(const Position *position, const Action *action, Table *table);

/* The game after a legal move and its effects. `after` must not be the position's own game, and
 * `listener` may be NULL. */
void kwantum_play(const Position *position, const Action *action, Kwantum *after,
                  const Listener *listener);

/* kwantum_play that also gives the position of `after`. At the end, only its game and ties hold. */
void kwantum_advance(const Position *position, const Action *action, Kwantum *after,
                     Position *next);

/* What the mover has after a move and its effects. */
typedef struct {
    int lead;     /* its points less the other's */
    Pieces loose; /* both seats', those in hand too */
    Pieces own;   /* those that it moves, or has in hand */
    bool ends;    /* it misses an end for want of moves */
} MoveOutcome;

/* Cheaper than kwantum_play, as it doesn't ask who can move next. The move must be legal. */
MoveOutcome kwantum_outcome(const Position *position, const Action *action);

/* Gives the first turn to `seat`, or to the other if it has no move, or ends the game. */
void kwantum_begin(Kwantum *game, int seat);

void kwantum_end(Kwantum *game, Ending ending);

Status kwantum_status(const Kwantum *game);

/* A hash of all that the rest of a game under these rules depends on. */
uint64_t kwantum_key(const Kwantum *game);

static inline const KwantumView *kwantum_view(const View *view)
{
    return (const KwantumView *)view;
}

static inline bool viewer_is_on_turn(const KwantumView *view)
{
    return view->seat && view->seat == view->game.on_turn;
}

static inline bool is_loose(const Position *position, int piece)
{
    return position->block[piece] == only(piece);
}

static inline bool same_action(const Action *a, const Action *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool names_two(const Action *action)
{
    return action->kind == ACTION_SWAP || action->kind == ACTION_SPIN;
}

static inline bool names_square(const Action *action)
{
    return action->kind == ACTION_LAY || action->kind == ACTION_PUT;
}

static inline bool is_laid_black(const Action *lay)
{
    return lay->spin ? lay->spin == SPIN_BLACK : is_purple(lay->piece);
}

static inline Pieces named_pieces(const Action *action)
{
    return only(action->piece) | (names_two(action) ? only(action->other) : 0);
}

/* None, unless it is a spin or a mirror. */
static inline Pieces flipped_pieces(const Action *action)
{
    bool flips = action->kind == ACTION_SPIN || action->kind == ACTION_MIRROR;
    return flips ? with_twins(named_pieces(action)) : 0;
}

static inline Action action_of(const Move *move)
{
    Action action;
    memcpy(&action, move->bytes, sizeof action);
    return action;
}

static inline Move move_of(const Action *action)
{
    Move move = {0};
    memcpy(move.bytes, action, sizeof *action);
    return move;
}
