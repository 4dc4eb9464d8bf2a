/* The JSON API: what a player does in a game. */
#include "daemon/club/game.h"
#include "daemon/query/game.h"
#include "daemon/query/game_json.h"
#include "daemon/web/api.h"
#include "daemon/web/playing.h"

static bool list_legal(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    json_t *moves = game_view ? game_view_legal_moves(game_view, error) : NULL;
    return moves &&
           respond_json(request, 200,
                        json_pack("{s:i, s:o}", "turn", game_view->status.turn, "moves", moves));
}

static json_t *in_words(Request *request, const json_t *phrases)
{
    json_t *sentences = json_array();
    EACH_ITEM(each, phrases) {
        g_autofree char *sentence = words_say(&request->locale, each);
        json_array_append_new(sentences, json_string(sentence));
    }
    return sentences;
}

static bool preview(Request *request, GError **error)
{
    json_t *typed = NULL;
    if (!request_json_member(request, "move", JSON_STRING, true, &typed, error))
        return false;
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    Move move = {0};
    if (!game_view || !game_view_read_move(game_view, json_string_value(typed), &move, error))
        return false;
    json_auto_t *told = game_view_preview(game_view, &move);
    return respond_json(request, 200,
                        json_pack("{s:s, s:I, s:o, s:o}", "move", field_text(told, "move"),
                                  "points", (json_int_t)field_int(told, "points"), "steps",
                                  in_words(request, json_object_get(told, "steps")), "warnings",
                                  in_words(request, json_object_get(told, "warnings"))));
}

static bool play(Request *request, GError **error)
{
    json_t *turn = NULL, *typed = NULL;
    if (!request_json_member(request, "turn", JSON_INTEGER, true, &turn, error) ||
        !request_json_member(request, "move", JSON_STRING, true, &typed, error))
        return false;
    ClockFigures clock;
    g_autoptr(Game) game =
        request_play(request, json_integer_value(turn), json_string_value(typed), &clock, error);
    if (!game)
        return false;
    if (game->row.ending)
        return api_respond_game(request, 200, game->row.id, error);
    return respond_json(request, 200,
                        summary_after_move(request->member->id, g_steal_pointer(&game), &clock));
}

static bool say(Request *request, GError **error)
{
    json_t *text = NULL;
    if (!request_json_member(request, "text", JSON_STRING, true, &text, error))
        return false;
    WriteTx tx = request_write(request);
    g_autoptr(Game) game = club_own_game(&tx, request_id(request), error);
    return write_end(&tx, game && club_say(&tx, game, json_string_value(text), error), error) &&
           api_respond_game(request, 200, request_id(request), error);
}

static bool act_on_game(Request *request, bool (*action)(WriteTx *, Game *, GError **),
                        GError **error)
{
    WriteTx tx = request_write(request);
    g_autoptr(Game) game = club_own_game(&tx, request_id(request), error);
    return write_end(&tx, game && action(&tx, game, error), error) &&
           api_respond_game(request, 200, request_id(request), error);
}

static bool resign(Request *request, GError **error)
{
    return act_on_game(request, club_resign, error);
}

static bool agree(Request *request, GError **error)
{
    return act_on_game(request, club_agree, error);
}

const Route routes_api_play[] = {
    {"GET", "/api/games/#/legal", FOR_MEMBERS, list_legal},
    {"POST", "/api/games/#/preview", FOR_MEMBERS, preview},
    {"POST", "/api/games/#/moves", FOR_MEMBERS, play, .shares_reading = true},
    {"POST", "/api/games/#/chat", FOR_MEMBERS, say},
    {"POST", "/api/games/#/resign", FOR_MEMBERS, resign},
    {"POST", "/api/games/#/agree", FOR_MEMBERS, agree},
    {NULL},
};
