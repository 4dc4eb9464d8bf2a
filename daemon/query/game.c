#include "daemon/query/game.h"

#include <string.h>

#include "daemon/query/advance.h"
#include "db/chat.h"
#include "db/game.h"
#include "engine/typed.h"
#include "engine/typed/choice.h"

bool query_may_browse(const ReadTx *tx, GError **error)
{
    return tx->asker || tx->club->settings->club.public ||
           refuse(error, REFUSED_NOT_SIGNED_IN, "club.sign_in_first", NULL);
}

/* An organiser may have ended a game that its rules have not, or corrected its result. */
static void take_stored_result(GameView *game_view)
{
    const GameRow *row = &game_view->game->row;
    game_view->over = row->ending && (int)game_view->game->events->len == row->events;
    if (!game_view->over)
        return;
    game_view->status.on_turn = 0;
    for (int i = 0; i < row->seats; i++)
        game_view->status.place[i] = row->seat[i].place;
}

static GameView *game_view_new(ReadTx *tx, Game *game)
{
    int seat = game_seat_of(game, tx->asker);
    GameView *game_view = g_new(GameView, 1);
    *game_view =
        (GameView){tx,           game->kind,  game->row.id, seat, play_view(game->play, seat),
                   game->status, .game = game};
    take_stored_result(game_view);
    return game_view;
}

GameView *game_view_load_at(ReadTx *tx, Id id, int events, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    Game *game = game_load_until(tx->db, id, events, error);
    return game ? game_view_new(tx, game) : NULL;
}

GameView *game_view_load(ReadTx *tx, Id id, GError **error)
{
    return game_view_load_at(tx, id, G_MAXINT, error);
}

void game_view_free(GameView *game_view)
{
    game_free(game_view->game);
    g_free(game_view->view);
    g_free(game_view);
}

const char *game_view_name(const GameView *game_view, int seat)
{
    return seat ? game_view->game->row.seat[seat - 1].name : NULL;
}

int game_view_length(const GameView *game_view)
{
    return game_view->game->row.events;
}

static bool was_there_for(const GameView *game_view, guint index)
{
    const GameEvent *done = game_event(game_view->game, index);
    return done->event.seat == game_view->seat && !done->forced &&
           !game_view_played_in_advance(game_view, index);
}

guint game_view_first_news(const GameView *game_view)
{
    guint count = game_view->game->events->len;
    guint first = count ? count - 1 : 0;
    if (!count || !game_view->seat || game_view->status.left[game_view->seat - 1] ||
        was_there_for(game_view, first))
        return first;
    while (first > 0 && !was_there_for(game_view, first - 1))
        first--;
    return first;
}

GArray *game_view_news_moves(const GameView *game_view)
{
    GArray *moves = g_array_new(false, false, sizeof(Move));
    for (guint i = game_view_first_news(game_view); i < game_view->game->events->len; i++)
        if (game_event(game_view->game, i)->kind == STORED_MOVE)
            g_array_append_val(moves, game_event(game_view->game, i)->event.move);
    return moves;
}

GPtrArray *game_view_before_news(const GameView *game_view)
{
    GPtrArray *views = g_ptr_array_new_with_free_func(g_free);
    for (guint i = game_view_first_news(game_view); i < game_view->game->events->len; i++)
        if (game_event(game_view->game, i)->kind == STORED_MOVE)
            g_ptr_array_add(views, game_view_before(game_view->game, i, game_view->seat));
    return views;
}

View *game_view_before_move(const GameView *game_view, gint64 number, Event *event)
{
    if (number < 1 || number > game_view->game->events->len)
        return NULL;
    const GameEvent *done = game_event(game_view->game, (guint)number - 1);
    if (done->kind != STORED_MOVE)
        return NULL;
    *event = done->event;
    return game_view_before(game_view->game, (guint)number - 1, game_view->seat);
}

Canvas *game_view_draw(const GameView *game_view, const Scene *scene)
{
    g_autoptr(GArray) news = game_view_news_moves(game_view);
    Canvas *canvas = canvas_new();
    game_view->kind->draw(game_view->view,
                          scene ? scene : &(Scene){(void *)news->data, (int)news->len}, canvas);
    return canvas;
}

char *game_view_sketch(const GameView *game_view, Language language)
{
    g_autoptr(GArray) news = game_view_news_moves(game_view);
    GString *out = g_string_new(NULL);
    game_view->kind->write_diagram(game_view->view, &(Scene){(void *)news->data, (int)news->len},
                                   language, out);
    return g_string_free(out, false);
}

static bool check_on_turn(const GameView *game_view, GError **error)
{
    if (!game_view->seat)
        return refuse(error, REFUSED_FORBIDDEN, "game.not_a_player", NULL);
    if (!game_view->status.on_turn)
        return refuse(error, REFUSED_TOO_LATE, "game.over", NULL);
    return game_view_is_on_turn(game_view) ||
           refuse(error, REFUSED_FORBIDDEN, "game.not_your_turn", "{s:s}", "name",
                  game_view_name(game_view, game_view->status.on_turn));
}

json_t *game_view_legal_moves(const GameView *game_view, GError **error)
{
    if (!check_on_turn(game_view, error))
        return NULL;
    g_autoptr(GPtrArray) texts = view_legal_moves(game_view->kind, game_view->view);
    json_t *moves = json_array();
    for (guint i = 0; texts && i < texts->len; i++)
        json_array_append_new(moves, json_string(texts->pdata[i]));
    return moves;
}

bool game_view_read_move(const GameView *game_view, const char *typed, Move *move, GError **error)
{
    if (strlen(typed) > LONGEST_MOVE_TEXT)
        return refuse(error, REFUSED_TOO_LARGE, "game.text_too_long", NULL);
    return check_on_turn(game_view, error) &&
           typed_read(game_view->kind, game_view->view, typed, move, error);
}

bool game_view_guess_move(const GameView *game_view, const char *typed, Move *move, GError **error)
{
    if (strlen(typed) > LONGEST_MOVE_TEXT)
        return refuse(error, REFUSED_TOO_LARGE, "game.text_too_long", NULL);
    return check_on_turn(game_view, error) &&
           choice_guess_move(game_view->kind, game_view->view, typed, move, error);
}

json_t *game_view_preview(const GameView *game_view, const Move *move)
{
    json_t *told = game_view->kind->describe_move(game_view->view, move);
    g_autofree char *canonical = move_text(game_view->kind, move, MOVE_CANONICAL);
    json_object_update_new(told, json_pack("{s:s, s:o, s:o, s:s}", "move", canonical, "typed",
                                           move_typed(game_view->kind, game_view->view, move),
                                           "name", game_view->kind->name_move(move, MOVE_CANONICAL),
                                           "player", game_view_name(game_view, game_view->seat)));
    return told;
}

bool game_view_check_over(const GameView *game_view, GError **error)
{
    return game_view->over || refuse(error, REFUSED_TOO_LATE, "game.not_over", NULL);
}

json_t *game_view_record(const GameView *game_view, GError **error)
{
    if (!game_view_check_over(game_view, error))
        return NULL;
    return game_record(game_view->tx->club, game_view->tx->db, game_view->game);
}

/* It changes with each event, offer to count and change of result, and for a player with chat. */
static char *version_of(const ReadTx *tx, const GameRow *game)
{
    GString *version = g_string_new(NULL);
    g_string_printf(version, "%d-%s-", game->events, game->ending ? ending_name(game->ending) : "");
    for (const Seat *seat = game->seat; seat < game->seat + game->seats; seat++)
        g_string_append_printf(version, "%d%d", seat->agrees, seat->place);
    bool plays = seat_of_member(game->seat, game->seats, tx->asker);
    g_string_append_printf(version, "-%" G_GINT64_FORMAT,
                           plays ? db_chat_count(tx->db, game->id) : 0);
    return g_string_free(version, false);
}

char *game_view_version(const GameView *game_view)
{
    return version_of(game_view->tx, &game_view->game->row);
}

char *query_game_version(ReadTx *tx, Id id, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    g_auto(GameRow) game = {0};
    if (db_game(tx->db, id, &game))
        return version_of(tx, &game);
    refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
    return NULL;
}

static bool has_id(const GArray *ids, Id wanted)
{
    EACH_OF(Id, id, ids)
        if (*id == wanted)
            return true;
    return false;
}

Id query_next_game(ReadTx *tx, Id played)
{
    g_autoptr(GArray) running = db_running_game_ids(tx->db, tx->asker);
    g_autoptr(GArray) awaiting = db_awaiting_game_ids(tx->db, tx->asker);
    bool handed_over = has_id(running, played) && !has_id(awaiting, played);
    return handed_over && awaiting->len ? g_array_index(awaiting, Id, 0) : played;
}

static const GameEvent *last_own_move(const GameView *game_view)
{
    for (guint number = game_view->game->events->len; number > 0; number--) {
        const GameEvent *done = game_event(game_view->game, number - 1);
        if (done->kind == STORED_MOVE && done->event.seat == game_view->seat && !done->forced)
            return done;
    }
    return NULL;
}

json_t *query_last_own_move(ReadTx *tx, Id game)
{
    g_autoptr(GameView) game_view = game_view_load(tx, game, NULL);
    const GameEvent *done = game_view ? last_own_move(game_view) : NULL;
    if (!done)
        return NULL;
    json_t *opponents = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        if (seat != game_view->seat)
            json_array_append_new(opponents, json_string(game_view_name(game_view, seat)));
    return json_pack("{s:I, s:o, s:o, s:o, s:i}", "id", (json_int_t)game, "title",
                     game_kind_title(game_view->kind), "opponents", opponents, "name",
                     game_view->kind->name_move(&done->event.move, MOVE_CANONICAL), "points",
                     done->points);
}
