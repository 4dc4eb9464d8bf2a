#include "daemon/query/tryout.h"

#include <string.h>

#include "daemon/model/member.h"
#include "engine/bots/bot.h"
#include "engine/typed.h"

enum { LONGEST_TRIED_MOVE = 200 };

static Play *play_from_view(const GameView *game_view, int from, bool alone)
{
    const GameKind *kind = game_view->kind;
    g_autofree View *view = game_view_before(game_view->game, (guint)from, game_view->seat);
    Play *play = g_new(Play, 1);
    *play = (Play){kind, g_malloc0(kind->state_size)};
    if (alone)
        kind->play_alone(view, play->state);
    else
        kind->sample(view, &(Rng){0}, play->state);
    return play;
}

static Play *start_at(const GameView *game_view, int from, bool alone)
{
    return game_view->over ? game_play_before(game_view->game, (guint)from)
                           : play_from_view(game_view, from, alone);
}

static bool hands_are_secret(const GameView *game_view)
{
    return !game_view->over && game_view->kind->traits & GAME_HAS_HANDS;
}

bool tryout_is_allowed(const GameView *game_view)
{
    bool playing = game_view->seat && !game_view->status.left[game_view->seat - 1];
    return game_view->tx->asker &&
           (!hands_are_secret(game_view) || (playing && game_view->kind->play_alone));
}

Tryout *tryout_new(const GameView *game_view, gint64 from, GError **error)
{
    if (!tryout_is_allowed(game_view)) {
        refuse(error, REFUSED_FORBIDDEN, "tryout.no_hand", NULL);
        return NULL;
    }
    bool alone = hands_are_secret(game_view);
    int events = (int)CLAMP(from, 0, (gint64)game_view->game->events->len);
    Play *start = start_at(game_view, events, alone);
    while (events && !play_status(start).on_turn) {
        play_free(start);
        start = start_at(game_view, --events, alone);
    }
    Tryout *tryout = g_new(Tryout, 1);
    *tryout = (Tryout){game_view, move_list_new(start, "", NULL), events, alone};
    return tryout;
}

void tryout_free(Tryout *tryout)
{
    move_list_free(tryout->line);
    g_free(tryout);
}

static View *movers_view(const Tryout *tryout)
{
    return play_view(tryout->line->now, play_status(tryout->line->now).on_turn);
}

static bool must_pass(const Tryout *tryout)
{
    return !tryout->alone && play_status(tryout->line->now).forced;
}

static bool play_pass(Tryout *tryout)
{
    g_autofree View *view = movers_view(tryout);
    Move pass = bot_any_move(tryout->game_view->kind, view, &(Rng){0});
    return move_list_add(tryout->line, &pass, NULL);
}

static bool play_text(Tryout *tryout, const char *text, GError **error)
{
    const GameKind *kind = tryout->game_view->kind;
    if (!play_status(tryout->line->now).on_turn)
        return refuse(error, REFUSED_BY_RULES, "tryout.ended", NULL);
    g_autofree View *view = movers_view(tryout);
    Move move = {0};
    return (kind->parse_move(text, &move, NULL) || typed_read(kind, view, text, &move, error)) &&
           move_list_add(tryout->line, &move, error);
}

static bool play_item(Tryout *tryout, const char *text, GError **error)
{
    if (!text || strlen(text) > LONGEST_TRIED_MOVE)
        return refuse(error, REFUSED_UNREADABLE, "tryout.not_a_move", "{s:i}", "most",
                      LONGEST_TRIED_MOVE);
    while (must_pass(tryout)) {
        if (play_text(tryout, text, NULL))
            return true;
        if (!play_pass(tryout))
            break;
    }
    return play_text(tryout, text, error);
}

bool tryout_play(Tryout *tryout, const json_t *moves, GError **error)
{
    if (json_array_size(moves) > MOST_TRIED_MOVES)
        return refuse(error, REFUSED_TOO_LARGE, "tryout.too_many", "{s:i}", "most",
                      MOST_TRIED_MOVES);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        g_autoptr(GError) reason = NULL;
        if (!play_item(tryout, json_string_value(json_array_get(moves, i)), &reason))
            return refuse(error, reason->code, "tryout.bad_move", "{s:i, s:O}", "number",
                          (int)i + 1, "reason", refusal_phrase(reason));
    }
    return true;
}

bool tryout_set_bot(Tryout *tryout, const char *name, gint64 seat, GError **error)
{
    const GameKind *kind = tryout->game_view->kind;
    if (!tryout->game_view->over)
        return refuse(error, REFUSED_FORBIDDEN, "tryout.no_advice", NULL);
    g_autofree View *view = play_view(tryout->line->start, 0);
    if (!view_lists_moves(kind, view))
        return refuse(error, REFUSED_BY_RULES, "bot.no_moves", NULL);
    Status status = play_status(tryout->line->start);
    bool plays = seat >= 1 && seat <= status.seats && !status.left[seat - 1];
    tryout->seat = plays ? (int)seat : MAX(status.on_turn, 1);
    tryout->bot = bot_find(kind, name, error);
    return tryout->bot;
}

static bool play_for_bot(Tryout *tryout)
{
    int on_turn = play_status(tryout->line->now).on_turn;
    if (!tryout->bot || !on_turn || on_turn == tryout->seat)
        return false;
    g_autofree View *view = movers_view(tryout);
    Move move = tryout->bot->choose(view, &(Rng){tryout->from + tryout->line->events->len}, 0);
    return move_list_add(tryout->line, &move, NULL);
}

void tryout_play_on(Tryout *tryout)
{
    bool played = true;
    while (played && tryout->line->events->len < MOST_TRIED_MOVES)
        played = must_pass(tryout) ? play_pass(tryout) : play_for_bot(tryout);
}

int tryout_viewer(const Tryout *tryout, const Play *play)
{
    if (tryout->bot)
        return tryout->seat;
    int on_turn = play_status(play).on_turn;
    return on_turn ? on_turn : tryout->game_view->seat;
}

json_t *tryout_players(const Tryout *tryout)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= tryout->game_view->status.seats; seat++) {
        bool is_bot = tryout->bot && seat != tryout->seat;
        json_array_append_new(names, is_bot ? bot_label(tryout->bot->name)
                                            : json_string(game_view_name(tryout->game_view, seat)));
    }
    return names;
}

static json_t *canonical_moves(const MoveList *line)
{
    json_t *moves = json_array();
    EACH_OF(Event, event, line->events) {
        g_autofree char *text = move_text(line->now->kind, &event->move, MOVE_CANONICAL);
        json_array_append_new(moves, json_string(text));
    }
    return moves;
}

json_t *tryout_for_api(const Tryout *tryout)
{
    const Play *now = tryout->line->now;
    Status status = play_status(now);
    int viewer = tryout_viewer(tryout, now);
    g_autofree View *view = play_view(now, viewer);
    g_autoptr(GString) position = g_string_new(NULL);
    g_autoptr(GString) hand = g_string_new(NULL);
    now->kind->write_position(view, position);
    bool has_hand = viewer && now->kind->write_hand(view, hand);
    json_t *scores = json_array();
    for (int i = 0; i < status.seats; i++)
        json_array_append_new(scores, json_integer(status.score[i]));
    return json_pack("{s:s, s:o, s:o, s:s?, s:s?}", "position", position->str, "scores", scores,
                     "moves", canonical_moves(tryout->line), "on_turn",
                     game_view_name(tryout->game_view, status.on_turn), "hand",
                     has_hand ? hand->str : NULL);
}
