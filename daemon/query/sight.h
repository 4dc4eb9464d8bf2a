/* A game as one asker may see it. Pages, mails and the API are all made from a Sight. */
#pragma once

#include "daemon/core/game.h"
#include "daemon/core/reading.h"

typedef struct {
    Reading *reading;
    const GameKind *kind;
    Id id;
    int seat;      /* the asker's, or 0 */
    View *view;    /* that seat's */
    Status status; /* with the stored places, once it is over */
    bool over;
    Game *game; /* holds every secret: for daemon/query/ alone */
} Sight;

Sight *sight_open(Reading *reading, Id id, GError **error);

/* The game as it was after its first `events` events. */
Sight *sight_open_at(Reading *reading, Id id, int events, GError **error);

/* Takes over a game that the asker is known to be allowed to see. */
Sight *sight_new(Reading *reading, Game *game);

void sight_free(Sight *sight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sight, sight_free)

static inline bool sight_is_on_turn(const Sight *sight)
{
    return sight->seat && sight->seat == sight->status.on_turn;
}

/* The name in that seat, or NULL for 0. */
const char *sight_name(const Sight *sight, int seat);

/* The index of the first event that is news to the asker: those since their own last move, or else
 * the last one. */
guint sight_first_news(const Sight *sight);

/* Those of the news that are moves, as an array of Move for Scene.marked. */
GArray *sight_news_moves(const Sight *sight);

/* The asker's view just before event `number` (from 1), or NULL if that is no move. The move may
 * hold a secret: draw it, tell it, or name it as MOVE_PUBLIC, and nothing else. */
View *sight_before_move(const Sight *sight, gint64 number, Event *event);

/* The position with the news marked, or `scene` if it is not NULL. */
Canvas *sight_draw(const Sight *sight, const Scene *scene);
char *sight_sketch(const Sight *sight, Language language);

/* These are for the player on turn only. */
json_t *sight_legal_moves(const Sight *sight, GError **error);
bool sight_read_move(const Sight *sight, const char *typed, Move *move, GError **error);

/* GameKind.tell_move of a move that sight_read_move gave, and {move, typed, name, player}. */
json_t *sight_preview(const Sight *sight, const Move *move);

/* Refuses a visitor, unless the club is public. */
bool query_may_browse(const Reading *reading, GError **error);
