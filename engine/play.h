/* A game in progress, of any kind: its setup and the state that its events have led to. */
#pragma once

#include "engine/game.h"

typedef struct {
    const GameKind *kind;
    State *state;
} Play;

Play *play_new(const Setup *setup, GError **error);
Play *play_copy(const Play *play);
void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

Status play_status(const Play *play);

/* Free it with g_free. */
View *play_view(const Play *play, int seat);

/* A refusal changes nothing. */
bool play_apply(Play *play, const Event *event, GError **error);

/* Plays canonical text for the seat on turn. */
bool play_move(Play *play, const char *canonical, GError **error);

/* The canonical text of every legal move, sorted by bytes, or NULL if they can't be listed. */
GPtrArray *view_legal_moves(const GameKind *kind, const View *view);

char *move_text(const GameKind *kind, const Move *move, MoveText text);

/* How a person would type the move: a value for a phrase's hole or a template. */
json_t *move_typed(const GameKind *kind, const View *view, const Move *move);
