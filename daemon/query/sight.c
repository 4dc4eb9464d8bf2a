#include "daemon/query/sight.h"

#include <string.h>

#include "daemon/club/play.h"
#include "engine/typed.h"

bool query_may_browse(const Reading *reading, GError **error)
{
    return reading->asker || reading->club->settings->club.public ||
           refuse(error, REFUSED_NOT_SIGNED_IN, "club.sign_in_first", NULL);
}

/* An organiser may have ended a game that its rules have not, or corrected its result. */
static void take_stored_result(Sight *sight)
{
    const GameRow *row = &sight->game->row;
    sight->over = row->ending && (int)sight->game->events->len == row->events;
    if (!sight->over)
        return;
    sight->status.on_turn = 0;
    for (int i = 0; i < row->seats; i++)
        sight->status.place[i] = row->seat[i].place;
}

Sight *sight_new(Reading *reading, Game *game)
{
    int seat = game_seat_of(game, reading->asker);
    Sight *sight = g_new(Sight, 1);
    *sight = (Sight){reading,      game->kind,  game->row.id, seat, play_view(game->play, seat),
                     game->status, .game = game};
    take_stored_result(sight);
    return sight;
}

Sight *sight_open_at(Reading *reading, Id id, int events, GError **error)
{
    if (!query_may_browse(reading, error))
        return NULL;
    Game *game = game_load_until(reading->db, id, events, error);
    return game ? sight_new(reading, game) : NULL;
}

Sight *sight_open(Reading *reading, Id id, GError **error)
{
    return sight_open_at(reading, id, G_MAXINT, error);
}

void sight_free(Sight *sight)
{
    game_free(sight->game);
    g_free(sight->view);
    g_free(sight);
}

const char *sight_name(const Sight *sight, int seat)
{
    return seat ? sight->game->row.seat[seat - 1].name : NULL;
}

guint sight_first_news(const Sight *sight)
{
    guint count = sight->game->events->len;
    guint first = count ? count - 1 : 0;
    if (!count || !sight->seat || sight->status.left[sight->seat - 1] ||
        (game_event(sight->game, first)->event.seat == sight->seat &&
         !game_event(sight->game, first)->forced))
        return first;
    for (; first > 0; first--) {
        const GameEvent *earlier = game_event(sight->game, first - 1);
        if (earlier->event.seat == sight->seat && !earlier->forced)
            break;
    }
    return first;
}

GArray *sight_news_moves(const Sight *sight)
{
    GArray *moves = g_array_new(false, false, sizeof(Move));
    for (guint i = sight_first_news(sight); i < sight->game->events->len; i++)
        if (game_event(sight->game, i)->kind == STORED_MOVE)
            g_array_append_val(moves, game_event(sight->game, i)->event.move);
    return moves;
}

View *sight_before_move(const Sight *sight, gint64 number, Event *event)
{
    if (number < 1 || number > sight->game->events->len)
        return NULL;
    const GameEvent *done = game_event(sight->game, (guint)number - 1);
    if (done->kind != STORED_MOVE)
        return NULL;
    *event = done->event;
    return game_view_before(sight->game, (guint)number - 1, sight->seat);
}

Canvas *sight_draw(const Sight *sight, const Scene *scene)
{
    g_autoptr(GArray) news = sight_news_moves(sight);
    Canvas *canvas = canvas_new();
    sight->kind->draw(sight->view, scene ? scene : &(Scene){(void *)news->data, (int)news->len},
                      canvas);
    return canvas;
}

char *sight_sketch(const Sight *sight, Language language)
{
    g_autoptr(GArray) news = sight_news_moves(sight);
    GString *out = g_string_new(NULL);
    sight->kind->sketch(sight->view, &(Scene){(void *)news->data, (int)news->len}, language, out);
    return g_string_free(out, false);
}

static bool check_on_turn(const Sight *sight, GError **error)
{
    if (!sight->seat)
        return refuse(error, REFUSED_FORBIDDEN, "game.not_a_player", NULL);
    if (!sight->status.on_turn)
        return refuse(error, REFUSED_TOO_LATE, "game.over", NULL);
    return sight_is_on_turn(sight) ||
           refuse(error, REFUSED_FORBIDDEN, "game.not_your_turn", "{s:s}", "name",
                  sight_name(sight, sight->status.on_turn));
}

json_t *sight_legal_moves(const Sight *sight, GError **error)
{
    if (!check_on_turn(sight, error))
        return NULL;
    g_autoptr(GPtrArray) texts = view_legal_moves(sight->kind, sight->view);
    json_t *moves = json_array();
    for (guint i = 0; texts && i < texts->len; i++)
        json_array_append_new(moves, json_string(texts->pdata[i]));
    return moves;
}

bool sight_read_move(const Sight *sight, const char *typed, Move *move, GError **error)
{
    if (strlen(typed) > LONGEST_MOVE_TEXT)
        return refuse(error, REFUSED_TOO_LARGE, "game.text_too_long", NULL);
    return check_on_turn(sight, error) && typed_read(sight->kind, sight->view, typed, move, error);
}

json_t *sight_preview(const Sight *sight, const Move *move)
{
    json_t *told = sight->kind->tell_move(sight->view, move);
    g_autofree char *canonical = move_text(sight->kind, move, MOVE_CANONICAL);
    json_object_update_new(told, json_pack("{s:s, s:o, s:o, s:s}", "move", canonical, "typed",
                                           move_typed(sight->kind, sight->view, move), "name",
                                           sight->kind->name_move(move, MOVE_CANONICAL), "player",
                                           sight_name(sight, sight->seat)));
    return told;
}
