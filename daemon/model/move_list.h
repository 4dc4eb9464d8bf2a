/* A game that is only a start and a list of moves, outside the club's own games: a lesson, or the
 * score of a game at a real table. */
#pragma once

#include "engine/play.h"

typedef struct {
    Play *start, *now;
    GArray *events; /* of Event, all of them moves */
} MoveList;

/* Takes over `start`, and plays `moves`: canonical texts joined by ";". NULL if `start` is. */
MoveList *move_list_new(Play *start, const char *moves, GError **error);
void move_list_free(MoveList *move_list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MoveList, move_list_free)

static inline const Event *move_list_event(const MoveList *move_list, guint index)
{
    return &g_array_index(move_list->events, Event, index);
}

/* Plays a move for the seat on turn. A refusal changes nothing. */
bool move_list_add(MoveList *move_list, const Move *move, GError **error);

/* The first `count` moves, as move_list_new takes them. */
char *move_list_text(const MoveList *move_list, guint count);

/* What `seat` saw when `count` moves had been made. Free it with g_free. */
View *move_list_view_after(const MoveList *move_list, guint count, int seat);

/* GameKind.describe_move of each move from index `first` on, as `seat` saw it, with {number, name,
 * seat, player, cells (see score_cells)}. `players` names the seats. */
json_t *move_list_told(const MoveList *move_list, guint first, int seat, const json_t *players);

/* [{name, score, on_turn, won}], by seat. */
json_t *move_list_scores(const MoveList *move_list, const json_t *players);
