/* A stored game, replayed. It holds every secret: show it only through daemon/query/game.h. */
#pragma once

#include "daemon/store/club.h"
#include "db/game.h"
#include "engine/play.h"

/* Reading a typed move holds up every other writer, so its length is bounded. */
enum { LONGEST_MOVE_TEXT = 8000 };

typedef struct {
    Event event;
    StoredKind kind;
    int turn;    /* the turn during which it happened */
    int points;  /* what it added to its seat's score */
    bool forced; /* a pass that the club played */
    Time at;
} GameEvent;

typedef struct {
    GameRow row;
    const GameKind *kind;
    Setup setup;
    Play *play;
    Status status;  /* of `play`, which only game_apply changes */
    GArray *events; /* of GameEvent */
    /* Pages and mails tell what the last stored event did. This spares them a second replay. */
    Play *earlier;
    guint earlier_events;
} Game;

Game *game_load(Db *db, Id id, GError **error);

/* Replays only the first `events` events. The row is still today's. */
Game *game_load_until(Db *db, Id id, int events, GError **error);

void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

static inline const GameEvent *game_event(const Game *game, guint index)
{
    return &g_array_index(game->events, GameEvent, index);
}

/* 0 if the member doesn't play in it. */
int game_seat_of(const Game *game, Id member);

/* Applies an event and lists it, without storing it. A refusal changes nothing. */
bool game_apply(Game *game, StoredKind kind, int seat, const Move *move, Time at, GError **error);

/* The play as it was before the event at `index`. */
Play *game_play_before(const Game *game, guint index);
View *game_view_before(const Game *game, guint index, int seat);

/* It holds the seed, so it is only for a game that is over. */
json_t *game_record(const Club *club, Db *db, const Game *game);

/* The record's `id`. */
char *game_record_id(Db *db, const Game *game);
