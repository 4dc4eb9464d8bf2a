/* A game that is only a start and a list of moves, outside the club's own games: a lesson, or the
 * score of a game at a real table. */
#pragma once

#include "engine/play.h"

typedef struct {
    Play *start, *now;
    GArray *events; /* of Event, all of them moves */
} Trail;

/* Takes over `start`, and plays `moves`: canonical texts joined by ";". NULL if `start` is. */
Trail *trail_new(Play *start, const char *moves, GError **error);
void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

static inline const Event *trail_event(const Trail *trail, guint index)
{
    return &g_array_index(trail->events, Event, index);
}

/* Plays a move for the seat on turn. A refusal changes nothing. */
bool trail_add(Trail *trail, const Move *move, GError **error);

/* The first `count` moves, as trail_new takes them. */
char *trail_text(const Trail *trail, guint count);

/* What `seat` saw when `count` moves had been made. Free it with g_free. */
View *trail_view_after(const Trail *trail, guint count, int seat);

/* GameKind.tell_move of each move from index `first` on, as `seat` saw it, with {number, name,
 * seat, player}. `players` names the seats. */
json_t *trail_told(const Trail *trail, guint first, int seat, const json_t *players);

/* [{name, score, on_turn, won}], by seat. */
json_t *trail_scores(const Trail *trail, const json_t *players);
