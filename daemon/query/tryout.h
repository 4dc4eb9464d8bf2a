/* Moves that are tried out on a position of a game. Nothing of it is stored.
 *
 * In a running game the position is made from the asker's view alone, so it holds no other hand
 * and no draw. A finished game is public, and goes on with its real hands and seed. */
#pragma once

#include "daemon/model/move_list.h"
#include "daemon/query/game.h"

enum { MOST_TRIED_MOVES = 400 };

typedef struct {
    const GameView *game_view;
    MoveList *line;
    int from;       /* how many of the game's events come before the line */
    bool alone;     /* only the asker moves (see GameKind.play_alone) */
    const Bot *bot; /* NULL, or it plays every seat but `seat` */
    int seat;
} Tryout;

/* Any member may, but while hands are secret only those who hold one. */
bool tryout_is_allowed(const GameView *game_view);

/* Starts after `from` events, or at the last position before that in which there is a move to
 * make. It borrows the game view. */
Tryout *tryout_new(const GameView *game_view, gint64 from, GError **error);
void tryout_free(Tryout *tryout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tryout, tryout_free)

/* Plays a list of texts, canonical or typed. A forced pass may be left out. A refusal names the
 * move, and those before it stay played. */
bool tryout_play(Tryout *tryout, const json_t *moves, GError **error);

/* Has the bot of this name play against `seat`, or against the seat on turn if `seat` is not in the
 * game. Refused in a running game. */
bool tryout_set_bot(Tryout *tryout, const char *name, gint64 seat, GError **error);

/* Plays the forced passes and the bot's moves that come next. The same line gets the same answer.
 */
void tryout_play_on(Tryout *tryout);

/* Whose view is shown of `play`, which is a position of the line. */
int tryout_viewer(const Tryout *tryout, const Play *play);

/* The names by seat. */
json_t *tryout_players(const Tryout *tryout);

/* {position, scores, moves, on_turn, hand} at the end of the line. */
json_t *tryout_for_api(const Tryout *tryout);
