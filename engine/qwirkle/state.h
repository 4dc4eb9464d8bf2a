/* A game of Qwirkle: what everyone knows, what one seat knows, and all of it. */
#pragma once

#include <nettle/sha2.h>

#include "engine/qwirkle/table.h"

/* The game ends after this many turns for each seat with no tile placed. */
enum { IDLE_TURNS_A_SEAT = 10 };

/* The turn before this one, if it placed tiles. All zero otherwise. */
typedef struct {
    Turn turn;
    uint8_t seat, points;
    uint8_t kept; /* how many tiles stayed in the hand */
} LastPlacement;

/* Seat 1 is at index 0, here and in `hands`. */
typedef struct {
    Table table;
    int turn, score[MAX_SEATS];
    int idle_turns;
    LastPlacement last;
    uint8_t seats, on_turn; /* on_turn is 0 at the end */
    uint8_t finisher;       /* the seat that ended the game by emptying its hand, or 0 */
    uint8_t in_bag, in_hand[MAX_SEATS];
    bool left[MAX_SEATS];
    bool open_hands; /* keeping score at a real table: no bag and no hands */
} Common;

typedef struct {
    Common common;
    uint8_t seat;
    Hand hand;
} QwirkleView;

typedef struct {
    Common common;
    Hand hands[MAX_SEATS];
    Tile bag[ALL_COPIES]; /* in tile order */
    bool sampled;         /* draws come from `rng`, not from the seed */
    bool alone;           /* see GameKind.play_alone */
    Rng rng;
    unsigned draws;
    struct sha256_ctx seed; /* with the seed's text taken in, which is half of each hash */
} QwirkleState;

static inline const QwirkleView *qwirkle_seen(const View *view)
{
    return (const QwirkleView *)view;
}

static inline void common_copy(Common *to, const Common *from)
{
    qwirkle_table_copy(&to->table, &from->table);
    memcpy(&to->turn, &from->turn, sizeof *to - offsetof(Common, turn));
}

static inline void qwirkle_state_copy(QwirkleState *to, const QwirkleState *from)
{
    common_copy(&to->common, &from->common);
    memcpy(to->hands, from->hands, sizeof *to - offsetof(QwirkleState, hands));
}

static inline bool view_is_on_turn(const QwirkleView *view)
{
    return view->seat && view->seat == view->common.on_turn;
}

/* Whether a legal turn of the seat on turn earns the bonus for ending the game. */
static inline bool turn_finishes(const Common *common, const Turn *turn)
{
    return turn->kind == TURN_PLACE && !common->open_hands && !common->in_bag &&
           turn->count == common->in_hand[common->on_turn - 1];
}

/* Fills the bag, deals by `seed` and finds the opener. */
void qwirkle_start(QwirkleState *state, int seats, const char *seed, bool open_hands);

/* Deals a game that has just started again; from here on its draws come from `rng`. */
void qwirkle_redeal(QwirkleState *state, Rng *rng);

/* Makes a legal turn for the seat on turn without judging it. `points` are its rows' points, as
 * qwirkle_judge and qwirkle_each_placement give them. */
void qwirkle_play(QwirkleState *state, const Turn *turn, int points);

/* The seat must still be playing. */
void qwirkle_leave(QwirkleState *state, int seat);

/* How many copies of a tile are in the bag or in other hands. */
int qwirkle_unseen(const QwirkleView *view, Tile tile);

/* See GameKind.play_alone. */
void qwirkle_play_alone(const QwirkleView *view, QwirkleState *state);

/* Deals the unseen tiles at random. */
void qwirkle_sample(const QwirkleView *view, Rng *rng, QwirkleState *state);

/* The same, but whoever made the last placement holds `kept`, which must be among the unseen. */
void qwirkle_sample_with(const QwirkleView *view, const Hand *kept, Rng *rng, QwirkleState *state);
