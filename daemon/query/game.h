/* A game as one asker may see it. Pages, mails and the API are all made from a GameView. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/read_tx.h"

typedef struct {
    ReadTx *tx;
    const GameKind *kind;
    Id id;
    int seat;      /* the asker's, or 0 */
    View *view;    /* that seat's */
    Status status; /* with the stored places, once it is over */
    bool over;
    Game *game; /* holds every secret: for daemon/query/ alone */
} GameView;

GameView *game_view_load(ReadTx *tx, Id id, GError **error);

/* The game as it was after its first `events` events. */
GameView *game_view_load_at(ReadTx *tx, Id id, int events, GError **error);

void game_view_free(GameView *game_view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameView, game_view_free)

static inline bool game_view_is_on_turn(const GameView *game_view)
{
    return game_view->seat && game_view->seat == game_view->status.on_turn;
}

/* The name in that seat, or NULL for 0. */
const char *game_view_name(const GameView *game_view, int seat);

/* The number of events in the whole game, also if the view is of an earlier moment. */
int game_view_length(const GameView *game_view);

/* The index of the first event that is news to the asker: those since their own last move, or else
 * the last one. */
guint game_view_first_news(const GameView *game_view);

/* Those of the news that are moves, as an array of Move for Scene.marked. */
GArray *game_view_news_moves(const GameView *game_view);

/* The asker's View before each of those moves. */
GPtrArray *game_view_before_news(const GameView *game_view);

/* The asker's view just before event `number` (from 1), or NULL if that is no move. The move may
 * hold a secret: draw it, tell it, or name it as MOVE_PUBLIC, and nothing else. */
View *game_view_before_move(const GameView *game_view, gint64 number, Event *event);

/* The position with the news marked, or `scene` if it is not NULL. */
Canvas *game_view_draw(const GameView *game_view, const Scene *scene);
char *game_view_sketch(const GameView *game_view, Language language);

/* These are for the player on turn only. */
json_t *game_view_legal_moves(const GameView *game_view, GError **error);
bool game_view_read_move(const GameView *game_view, const char *typed, Move *move, GError **error);

/* The same for a move in a person's own words, which must be shown before it is played. If a few
 * moves fit, the refusal lists them (see choice_single_move). */
bool game_view_guess_move(const GameView *game_view, const char *typed, Move *move, GError **error);

/* GameKind.describe_move of a move that game_view_read_move gave, and {move, typed, name, player}.
 */
json_t *game_view_preview(const GameView *game_view, const Move *move);

/* Refuses a visitor, unless the club is public. */
bool query_may_browse(const ReadTx *tx, GError **error);

/* A record and a replay show the seed and every hand, so they wait for the end. */
bool game_view_check_over(const GameView *game_view, GError **error);

json_t *game_view_record(const GameView *game_view, GError **error);

/* Text that differs whenever the asker's page of the game would. It replays nothing. */
char *query_game_version(ReadTx *tx, Id id, GError **error);
char *game_view_version(const GameView *game_view);

/* The game to show after a move in `played`: the one that has waited longest for the asker, but
 * `played` itself if it is over, if they are on turn there again or if no other waits. */
Id query_next_game(ReadTx *tx, Id played);

/* The asker's last move in a game: {id, title, opponents, name, points}, or NULL. */
json_t *query_last_own_move(ReadTx *tx, Id game);
