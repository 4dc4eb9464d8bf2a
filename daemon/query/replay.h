/* A finished game at any of its moves, with every hand open, and the computer's review of it. */
#pragma once

#include "daemon/query/game.h"

typedef struct {
    int number, count;          /* of the event that is shown (0 is the start), and of all events */
    const GameEvent *event;     /* NULL at the start */
    Event shown;                /* that event, or what is tried in its place */
    View *views[MAX_SEATS + 1]; /* by seat, from the spectator's; just before that event */
    json_t *scores;             /* [{name, score}] just after it */
} Moment;

/* Refused until the game is over. A number past the end gives the last event. `instead` may be
 * NULL, or a review's better move for that event, which then takes its place. */
Moment *game_view_moment(const GameView *game_view, gint64 number, const char *instead,
                         GError **error);
void moment_free(Moment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moment, moment_free)

/* The move that is shown, or NULL. */
const Move *moment_move(const Moment *moment);

/* {number, count, back, on, last, scores, event, player} */
json_t *moment_position(const GameView *game_view, const Moment *moment);

/* For a finished game: [{name, scores}] by seat, at the start and after each event. */
json_t *game_view_score_lines(const GameView *game_view);

/* {ready, marks: [{number, turn, player, move, points, better, better_points, gain}]}, with moves
 * as canonical text and `number` that of the event. Refused until the game is over. A review that
 * is not ready has no marks, and is asked for. */
json_t *game_view_review(const GameView *game_view, GError **error);

/* The mark on the event with this number, or NULL. */
json_t *review_mark(const json_t *review, gint64 number);
